"""What a family of games must supply to turn the kernel's numbers into text and back."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from deludis._errors import IllegalMoveError
from deludis.catalogue import Reading, spelled
from deludis.game.events import Told
from deludis.kernel.board import Board
from deludis.kernel.jit import Record


class Dialect(Protocol):
    rules: Record

    def start(self) -> Board: ...

    def read_position(self, text: str) -> Board: ...

    def position(self, board: Board) -> str: ...

    def scores(self, board: Board) -> tuple[int, int]: ...

    def move_name(self, move: int, side: int) -> str: ...

    def read_move(self, text: str, board: Board) -> int:
        """The id of a move. Raises a MoveError if no position could allow it."""

    def refusal(self, move: int, board: Board) -> IllegalMoveError:
        """Why a move that the kernel did not offer is illegal."""

    def narrate(
        self, before: Board, log: Sequence[Sequence[int]], after: Board, ending: int
    ) -> Iterator[tuple[Told, Board]]: ...


def forbidden(reading: Reading, rule: str, complaint: str) -> IllegalMoveError:
    """An illegal move's error, which names the rule, says it, and gives its support."""
    name = f"{rule}={spelled(reading.values[rule])}" if rule in reading.values else rule
    return IllegalMoveError(
        f"{complaint} {reading.says(rule)} (Rule {name}: {reading.evidence(rule).label}.)"
    )


def verdict(winner: int, scores: tuple[int, int]) -> str:
    """`North wins, 40 to 32.`"""
    if winner > 1:
        return f"The game is drawn, {scores[0]} to {scores[1]}."
    return f"{('South', 'North')[winner]} wins, {scores[winner]} to {scores[1 - winner]}."
