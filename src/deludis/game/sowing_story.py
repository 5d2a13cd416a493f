"""The kernel's notes on a sowing move, put into words."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from deludis._text import counted, listed
from deludis.catalogue import Reading
from deludis.game.dialect import verdict
from deludis.game.events import SIDES, Told
from deludis.kernel import board as k
from deludis.kernel import log as notes
from deludis.kernel.board import Board, side_of, store_of
from deludis.kernel.sowing.laps import lap_places
from deludis.kernel.sowing.rows import FAR, STORE


def pit_name(pit: int, side: int) -> str:
    return chr(ord("Aa"[side]) + pit)


def row_of(word: int, width: int) -> bytes:
    return word.to_bytes(8, "little", signed=True)[:width]


def rows_of(board: Board, width: int) -> tuple[bytes, bytes]:
    """South's pits and North's."""
    side = side_of(board[2])
    return row_of(board[side], width), row_of(board[1 - side], width)


class SowingStory:
    def __init__(self, reading: Reading, before: Board) -> None:
        self.reading = reading
        self.values = reading.values
        self.width = int(reading.values["pits"])
        self.board = before  # as it stood before the note that is being told
        self.side = side_of(before[2])
        self.mover = SIDES[self.side].title()
        self.opponent = SIDES[1 - self.side].title()

    def tell(
        self, log: Sequence[Sequence[int]], after: Board, ending: int
    ) -> Iterator[tuple[Told, Board]]:
        for kind, a, b, near, far, tally in log:
            board = near, far, tally
            if told := self._in_move(kind, a, b) or self._after_move(kind, a, b, board):
                yield told, board
            self.board = board
        if ending:
            yield self._game_over(ending, after), after

    def _name(self, pit: int) -> str:
        return "store" if pit == STORE else pit_name(pit % FAR, self.side ^ (pit >= FAR))

    def _names(self, pits: int) -> tuple[str, ...]:
        return tuple(self._name(pit) for pit in range(STORE) if pits >> pit & 1)

    def _held(self, pit: int) -> int:
        return row_of(self.board[pit // FAR], FAR)[pit % FAR]

    def _capture(self, kind: str, rule: str, pits: int, words: str) -> Told | None:
        count = sum(self._held(pit) for pit in range(STORE) if pits >> pit & 1)
        names = self._names(pits)
        text = words.format(mover=self.mover, count=count, pits=listed(names))
        return Told(kind, rule, text, names, count) if count else None

    def _lap(self, pit: int, ring: int) -> Told:
        count = self._held(pit)
        sows_store, skips = self.values["store"] == "sown", self.values["lifted_pit"] == "skipped"
        path = [
            self._name(p) for p in islice(cycle(lap_places(ring, pit, sows_store, skips)), count)
        ]
        end = "the store" if path[-1] == "store" else path[-1]
        text = f"{self.mover} sows {count} from {self._name(pit)}, ending in {end}."
        return Told("lap", "sowing", text, (self._name(pit), *path), count)

    def _in_move(self, kind: int, a: int, b: int) -> Told | None:
        match kind:
            case notes.LAP:
                return self._lap(a, b & 0xFFFF)
            case notes.SKIP:
                names = self._names(((1 << self.width) - 1) * 0x101 & ~a)
                text = f"The empty end pits {listed(names)} are left out of this move."
                return Told("skip", "empty_ends", text, names)
            case notes.RELAY:
                text = f"Nothing is captured at {self._name(a)}, so {self._name(b)} is lifted."
                return Told("relay", "relay", text, (self._name(b),), self._held(b))
            case notes.SOW_ON:
                text = f"After the capture {self.mover} sows on from {self._name(a)}."
                return Told("relay", "after_capture", text, (self._name(a),), self._held(a))
            case notes.BATTAL:
                text = f"The last counter lies alone in {self._name(a)}, which ends the move."
                return Told("stop", "battal", text, (self._name(a),))
            case notes.RELAY_STOPS:
                text = f"The next pit, {self._name(a)}, is empty, which ends the move."
                return Told("stop", "relay", text, (self._name(a),))
            case notes.BROKEN_CHAIN:
                text = f"An unripe pit breaks the run, so the run is {self._name(a)} alone."
                return Told("spare", "chain", text, (self._name(a),))
            case notes.SPARED:
                text = f"That would take {self.opponent}'s whole row, so nothing is captured."
                return Told("spare", "whole_row", text, self._names(a))
            case notes.RIPE:
                words = "{mover} captures {count} from {pits}."
                return self._capture("capture", "capture_counts", a, words)
            case notes.CHAIN:
                words = "The capture runs back through {pits}, for {count} more."
                return self._capture("capture", "chain", a, words)
            case notes.FACING:
                words = "{mover} also takes the {count} opposite, from {pits}."
                return self._capture("capture", "facing", a, words)
            case notes.NEXT_PIT:
                words = "The next pit, {pits}, is ripe too, for {count} more."
                return self._capture("capture", "next_pit", a, words)
            case notes.LAST_COLUMN:
                words = "Only one column is left, so {mover} takes the {count} in {pits}."
                return self._capture("capture", "last_column", a, words)
            case notes.JOIN:
                words = "{mover} joins the singles in {pits}, and takes both."
                return self._capture("join", "singles", a, words)
        return None

    def _after_move(self, kind: int, a: int, b: int, board: Board) -> Told | None:
        match kind:
            case notes.AGAIN:
                return Told("again", "store_turn", f"{self.mover} moves again.")
            case notes.ENDLESS:
                return Told("endless", "lap_limit", "The move is endless, and its laps are undone.")
            case notes.POUR_BACK if b:
                text = f"{self.opponent} pours back {b} and {self.mover} {a}, round the board."
                return Told("pour_back", "pour_back", text, (), a + b)
            case notes.ROUND_ENDS:
                return self._round_ends(a, board)
            case notes.DEAL:
                starter = SIDES[side_of(board[2])].title()
                text = f"Each player stakes {a} for a new round, and {starter} starts."
                return Told("deal", "pour_back", text, (), a)
        return None

    def _round_ends(self, reason: int, board: Board) -> Told:
        to_move = SIDES[side_of(board[2])].title()
        rule, cause = {
            k.ENDLESS_MOVE: ("repetition", "An endless move ends the round."),
            k.REPETITION: ("repetition", "This position has come round again."),
            k.MAJORITY: ("majority", "A store holds more than half of the counters."),
            k.NO_MOVE: ("leftovers", f"{to_move} has no legal move."),
        }[reason]
        if reason == k.NO_MOVE and self.values["empty_row"] == "ends":
            cause = "A row is empty."
        gains = [store_of(board[2], side) - store_of(self.board[2], side) for side in (0, 1)]
        left = sum(map(sum, rows_of(self.board, self.width)))
        takers = [f"{SIDES[side].title()} takes {gains[side]}" for side in (0, 1) if gains[side]]
        sharing = f" {listed(takers)} from the board." if takers else ""
        if left and not takers:
            sharing = f" The board is cleared of {counted(left, 'counter')}, which nobody gets."
        return Told("round_end", rule, cause + sharing, (), left)

    def _game_over(self, ending: int, board: Board) -> Told:
        winner, stores = k.winner_of(ending), (store_of(board[2], 0), store_of(board[2], 1))
        rule, cause = {
            k.LOST_ALL: ("lost_all", "A store is empty, so there is nothing to stake. "),
            k.REPEATED_DEAL: ("repeated_deal", "These stores have been dealt twice already. "),
        }.get(k.reason_of(ending), ("victory", ""))
        if self.values["victory"] == "most_captured":
            return Told("game_end", rule, cause + verdict(winner, stores))
        if winner == k.DRAW:
            return Told("game_end", rule, "Nobody was left alone with counters: the game is drawn.")
        return Told("game_end", rule, f"{SIDES[winner].title()} alone had counters left, and wins.")
