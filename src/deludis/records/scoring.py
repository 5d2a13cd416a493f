"""The figures that a record gives: each move's capture, and the result."""

from deludis.game import State
from deludis.kernel.board import side_of

_POURING = ("pour_back", "deal")


def _gain(before: State, scores: tuple[int, int]) -> int:
    side = side_of(before._board[2])
    if before.game.family == "stones":
        return before.scores[1 - side] - scores[1 - side]
    return max(scores[side] - before.scores[side], 0)


def gain(before: State, after: State) -> int:
    """The rise in the mover's store, or the stones that he took."""
    return _gain(before, after.scores)


def _stores_before(state: State, kinds: tuple[str, ...]) -> tuple[int, int] | None:
    """The stores just before the last move's first event of these kinds."""
    position = state.previous.position if state.previous else state.start_position
    for event in state.events:
        if event.kind in kinds:
            return state.game._dialect.scores(state.game._dialect.read_position(position))
        position = event.position
    return None


def unswept(state: State) -> tuple[int, int] | None:
    """The result as Aualé gives it: once a player has a majority, it leaves the board alone."""
    won_early = state.outcome and state.outcome.reason == "majority"
    return _stores_before(state, ("round_end",)) if won_early else None


def other_gains(before: State, after: State) -> list[int]:
    """What else may rightly be written: Aualé's figure, and the gain before a pouring back."""
    return [_gain(before, s) for s in (unswept(after), _stores_before(after, _POURING)) if s]


def result(state: State) -> str:
    return "{}-{}".format(*state.scores) if state.outcome else "*"
