"""Positions, moves and events of the stone game, as text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from deludis._errors import IllegalMoveError, PositionError, UnreadableMoveError, shown
from deludis._text import listed, unquoted
from deludis.catalogue import Reading
from deludis.game.dialect import forbidden, verdict
from deludis.game.events import SIDES, Told
from deludis.kernel import board as k
from deludis.kernel import log as notes
from deludis.kernel.board import Board, clock_of, new_tally, side_of, store_of
from deludis.kernel.jit import new_record
from deludis.kernel.stones import grid
from deludis.kernel.stones.grid import OFFSETS, STRIDE, move_id, split_move

STONES = 12
_STARTS = {
    "placed": "...../...../...../...../.....-12-12-0-S",
    "fixed": "NNNNN/NNNNN/NN.SS/SSSSS/SSSSS-0-0-0-S",
}
_POSITION = re.compile(
    r"((?:[SN.] ?){5}(?:/? ?(?:[SN.] ?){5}){4})"
    + r"(?: ?[-,;_] ?| ?\b)([0-9]{1,4})" * 3
    + r"(?: ?[-,;_] ?| )(S(?:OUTH)?|N(?:ORTH)?)"
)
_MOVE = re.compile(r"[a-e][1-5](?:-[a-e][1-5]|(?:x[a-e][1-5]){0,12})")
_RANKS = [[STRIDE * rank + file for file in range(5)] for rank in reversed(range(5))]


def cell_name(cell: int) -> str:
    return f"{'abcde'[cell % STRIDE]}{cell // STRIDE + 1}"


def cells_of(move: int) -> list[int]:
    """The cells on which a move's stone stands, from first to last."""
    cell, kind, path = split_move(move)
    cells = [cell]
    for place in range(path.bit_length() - 3, -1, -2):
        cells.append(cells[-1] + OFFSETS[path >> place & 3] * (2 if kind == grid.LEAP else 1))
    return cells


def _hands_can_arise(south: int, north: int, side: int) -> bool:
    if south == north == 0:
        return True
    if side == k.SOUTH:
        return north == south + south % 2
    return south % 2 == 0 and north - south in (1, 2)


class StonesDialect:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.encloses = reading.values["capture"] == "enclose"
        self.rules = new_record(
            grid.RULES,
            weights=reading.weights,
            encloses=self.encloses,
            passes=reading.values["blocked"] == "passes",
            by_margin=True,
        )

    def start(self) -> Board:
        return self.read_position(_STARTS[str(self.reading.values["setup"])])

    def read_position(self, text: str) -> Board:
        if not (match := _POSITION.fullmatch(" ".join(unquoted(text).upper().split()))):
            raise PositionError(
                f"The position {shown(text)} needs ranks 5 to 1 (each five of S, N or a dot), "
                f"both hands, the quiet moves and the player to move, as in {_STARTS['fixed']}."
            )
        marks = dict(zip(sum(_RANKS, []), re.sub("[/ ]", "", match[1]), strict=True))  # noqa: RUF017
        stones = [sum(1 << cell for cell in marks if marks[cell] == mark) for mark in "SN"]
        south, north, side = int(match[2]), int(match[3]), "SN".index(match[5][0])
        board = stones[side], stones[1 - side], new_tally(south, north, side, int(match[4]))
        for name, placed, hand in zip(SIDES, stones, (south, north), strict=True):
            if (count := placed.bit_count() + hand) > STONES:
                raise PositionError(
                    f"{name.title()} has {count} stones, and the limit is {STONES}."
                )
        if not _hands_can_arise(south, north, side):
            raise PositionError(
                f"Placing two stones a turn, from South on, never leaves hands of {south} and "
                f"{north} with {SIDES[side].title()} to move."
            )
        return board

    def position(self, board: Board) -> str:
        tally = board[2]
        side = side_of(tally)
        ranks = "/".join(
            "".join(".SN"[(board[side] >> c & 1) + 2 * (board[1 - side] >> c & 1)] for c in rank)
            for rank in _RANKS
        )
        return f"{ranks}-{store_of(tally, 0)}-{store_of(tally, 1)}-{clock_of(tally)}-{'SN'[side]}"

    def scores(self, board: Board) -> tuple[int, int]:
        tally = board[2]
        south, north = board[side_of(tally)], board[1 - side_of(tally)]
        return south.bit_count() + store_of(tally, 0), north.bit_count() + store_of(tally, 1)

    def move_name(self, move: int, side: int) -> str:
        kind = split_move(move)[1]
        if kind == grid.PASS:
            return "pass"
        return ("x" if kind == grid.LEAP else "-").join(map(cell_name, cells_of(move)))

    def read_move(self, text: str, board: Board) -> int:
        name = "".join(unquoted(text).lower().replace("\u00d7", "x").split())
        if name == "pass":
            return move_id(0, grid.PASS, 1)
        if not _MOVE.fullmatch(name):
            raise UnreadableMoveError(
                f"{shown(text)} is not a move. Cells are a1-e5: place with b2, step with c2-c3, "
                "leap with c1xc3xe3, or pass."
            )
        cells = [
            STRIDE * (int(r) - 1) + "abcde".index(f) for f, r in re.findall(r"([a-e])(.)", name)
        ]
        kind, reach = (grid.LEAP, 2) if "x" in name else (grid.STEP, 1)
        path = 1
        for here, there in pairwise(cells):
            sideways = abs(there % STRIDE - here % STRIDE)
            if (there - here) / reach not in OFFSETS or sideways not in (0, reach):
                rule, way = ("capture", "two cells") if reach == 2 else ("step", "one cell")
                complaint = f"{cell_name(here)} to {cell_name(there)} is not {way} in a line."
                raise forbidden(self.reading, rule, complaint)
            path = path << 2 | OFFSETS.index((there - here) // reach)
        return move_id(cells[0], kind if len(cells) > 1 else grid.PLACE, path)

    def refusal(self, move: int, board: Board) -> IllegalMoveError:
        cell, kind, _ = split_move(move)
        placing = store_of(board[2], side_of(board[2])) > 0
        name, target = cell_name(cell), cell_name(cells_of(move)[-1])
        if placing and kind == grid.PLACE:
            taken = (board[0] | board[1]) >> cell & 1
            rule, complaint = "setup", f"{name} is {'taken' if taken else 'the centre'}."
        elif placing:
            rule, complaint = "setup", "You still have stones to place."
        elif kind == grid.PLACE:
            rule, complaint = "step", "You have no stone in hand to place."
        elif kind == grid.PASS:
            rule, complaint = "blocked", "You have a move, so you may not pass."
        elif not board[0] >> cell & 1:
            rule, complaint = "step", f"You have no stone on {name}."
        elif kind == grid.STEP:
            rule, complaint = "step", f"{target} is not empty."
        elif self.encloses:
            rule, complaint = "capture", "This reading has no leaps."
        else:
            rule, complaint = (
                "capture",
                "Each leap needs an enemy to leap and an empty cell beyond.",
            )
        return forbidden(self.reading, rule, complaint)

    def narrate(
        self, before: Board, log: Sequence[Sequence[int]], after: Board, ending: int
    ) -> Iterator[tuple[Told, Board]]:
        mover = SIDES[side_of(before[2])].title()
        for kind, a, b, near, far, tally in log:
            yield _told(mover, kind, a, b), (near, far, tally)
        if ending:
            rule, cause = {
                k.LOST_ALL: ("lost_all", "A player has no stones left."),
                k.NO_PROGRESS: ("no_progress", "Fifty moves have gone by without a capture."),
                k.NO_MOVE: ("blocked", f"{SIDES[side_of(after[2])].title()} cannot move."),
            }[k.reason_of(ending)]
            result = verdict(k.winner_of(ending), self.scores(after))
            if rule == "blocked":
                result = f"{SIDES[k.winner_of(ending)].title()} wins."
            yield Told("game_end", rule, f"{cause} {result}"), after


def _told(mover: str, kind: int, a: int, b: int) -> Told:
    if kind == notes.PASS:
        return Told("pass", "blocked", f"{mover} cannot move, and passes.")
    if kind == notes.ENCLOSE:
        caught = tuple(cell_name(cell) for cell in range(5 * STRIDE) if a >> cell & 1)
        return Told(
            "capture", "capture", f"{mover} encloses {listed(caught)}.", caught, len(caught)
        )
    here, there = cell_name(a), cell_name(b)
    if kind == notes.PLACE:
        return Told("place", "setup", f"{mover} places a stone on {here}.", (here,))
    if kind == notes.STEP:
        return Told("step", "step", f"{mover} steps from {here} to {there}.", (here, there))
    over = cell_name((a + b) // 2)
    text = f"{mover} leaps from {here} to {there}, and captures {over}."
    return Told("leap", "capture", text, (here, over, there), 1)
