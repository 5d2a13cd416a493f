"""Positions and moves of the sowing games, as text."""

import re
from collections.abc import Iterator, Sequence

from deludis._errors import IllegalMoveError, PositionError, UnreadableMoveError, shown
from deludis._text import unquoted
from deludis.catalogue import Reading
from deludis.catalogue.reading import MOST_COUNTERS, start_rows
from deludis.game.dialect import forbidden
from deludis.game.events import SIDES, Told
from deludis.game.sowing_rules import sowing_rules
from deludis.game.sowing_story import SowingStory, pit_name, row_of, rows_of
from deludis.kernel.board import NORTH, SOUTH, Board, new_tally, side_of, store_of
from deludis.kernel.sowing.legal import JOINS

_MOVE = re.compile(r"([A-Za-z]|[0-9]{1,2})(?:\s*:\s*([A-Za-z]|[0-9]{1,2}))?")
_BETWEEN = re.compile(r"\s*+[-,;/|_]\s*+|\s++")
_MOVERS = {"S": SOUTH, "SOUTH": SOUTH, "N": NORTH, "NORTH": NORTH}


def _word(row: Sequence[int]) -> int:
    return int.from_bytes(bytes(row).ljust(8, b"\0"), "little", signed=True)


class SowingDialect:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.rules = sowing_rules(reading)
        self.width = int(reading.values["pits"])
        self.joins = JOINS[: self.width * (self.width - 1) // 2]
        moves = range(self.width + len(self.joins))
        self.names = [
            [":".join(pit_name(pit, side) for pit in self._pits(move)) for move in moves]
            for side in (SOUTH, NORTH)
        ]
        self.ids = [{name: move for move, name in enumerate(names)} for names in self.names]

    def _board(self, pits: Sequence[int], south: int, north: int, side: int) -> Board:
        rows = _word(pits[: self.width]), _word(pits[self.width :])
        return rows[side], rows[1 - side], new_tally(south, north, side, 0)

    def start(self) -> Board:
        return self._board(start_rows(self.reading.values), 0, 0, SOUTH)

    def read_position(self, text: str) -> Board:
        plain = unquoted(text)
        if re.search(r"\d\s++\d|[,;]", plain) and (minus := re.search(r"[\s,;](-\d+)", plain)):
            raise PositionError(f"In the position, {shown(minus[1])} is not a count of counters.")
        *numbers, mover = _BETWEEN.split(plain)
        if len(numbers) != 2 * self.width + 2 or mover.upper() not in _MOVERS:
            raise PositionError(
                f"The position {shown(text)} needs {2 * self.width + 2} numbers (South's "
                f"{self.width} pits, North's, and the two stores) and then S or N for the player "
                f"to move, as in {self.position(self.start())}."
            )
        for number in numbers:
            if not re.fullmatch(r"[0-9]{1,9}", number):
                raise PositionError(f"In the position, {shown(number)} is not a count of counters.")
        *pits, south, north = counts = [int(number) for number in numbers]
        if sum(counts) > MOST_COUNTERS:
            raise PositionError(
                f"The position holds {sum(counts)} counters, and the limit is {MOST_COUNTERS}."
            )
        return self._board(pits, south, north, _MOVERS[mover.upper()])

    def position(self, board: Board) -> str:
        south, north = rows_of(board, self.width)
        return "-".join(map(str, (*south, *north, *self.scores(board), "SN"[side_of(board[2])])))

    def scores(self, board: Board) -> tuple[int, int]:
        return store_of(board[2], SOUTH), store_of(board[2], NORTH)

    def _pits(self, move: int) -> tuple[int, ...]:
        return (move,) if move < self.width else self.joins[move - self.width]

    def move_name(self, move: int, side: int) -> str:
        return self.names[side][move]

    def _read_pit(self, name: str, side: int) -> int:
        pit = int(name) - 1 if name.isdigit() else ord(name.lower()) - ord("a")
        if not 0 <= pit < self.width:
            raise UnreadableMoveError(f"There is no pit {name}. {self._how_to_move(side)}")
        if name.isalpha() and name != pit_name(pit, side):
            raise forbidden(
                self.reading,
                "sowing",
                f"Pit {name} is {SIDES[1 - side].title()}'s, and {SIDES[side].title()} is to move. "
                f"Did you mean {pit_name(pit, side)}?",
            )
        return pit

    def _how_to_move(self, side: int) -> str:
        first, last = pit_name(0, side), pit_name(self.width - 1, side)
        return f"{SIDES[side].title()}'s pits are {first}-{last}, or 1-{self.width}."

    def read_move(self, text: str, board: Board) -> int:
        side = side_of(board[2])
        if text in self.ids[side]:
            return self.ids[side][text]
        if not (match := _MOVE.fullmatch(unquoted(text))):
            raise UnreadableMoveError(f"{shown(text)} is not a move. {self._how_to_move(side)}")
        pits = sorted(self._read_pit(name, side) for name in match.groups() if name)
        if len(pits) == 1:
            return pits[0]
        if pits[0] == pits[1]:
            raise forbidden(self.reading, "singles", "A join needs two different pits.")
        return self.width + self.joins.index((pits[0], pits[1]))

    def refusal(self, move: int, board: Board) -> IllegalMoveError:
        row = row_of(board[0], self.width)
        name = self.move_name(move, side_of(board[2]))
        singles = str(self.reading.values["singles"])
        if move < self.width:
            if row[move] == 0:
                return forbidden(self.reading, "sowing", f"Pit {name} is empty.")
            if singles == "barred" and row[move] == 1 < max(row):
                return forbidden(self.reading, "singles", f"Pit {name} holds a single counter.")
        elif not singles.startswith("join"):
            return forbidden(self.reading, "singles", "This reading has no joins.")
        elif any(row[pit] != 1 for pit in self._pits(move)):
            return forbidden(self.reading, "singles", f"{name} does not join two singles.")
        elif singles == "join_when_alone" and max(row) > 1:
            return forbidden(self.reading, "singles", f"{name} must wait: you have a larger pit.")
        return forbidden(self.reading, "feeding", f"{name} would leave your opponent nothing.")

    def narrate(
        self, before: Board, log: Sequence[Sequence[int]], after: Board, ending: int
    ) -> Iterator[tuple[Told, Board]]:
        return SowingStory(self.reading, before).tell(log, after, ending)
