"""Counting lines of play, to compare one implementation of the rules with another."""

import numpy as np

from deludis._errors import Error
from deludis.game.state import State
from deludis.kernel.perft import count_lines, new_stack

MOST_DEPTH = 100
_MOVES_A_CALL = 100_000  # Ctrl-C is seen only between calls


def perft(state: State, depth: int) -> list[int]:
    """How many sequences of exactly 1, 2 ... `depth` moves there are."""
    if not 1 <= depth <= MOST_DEPTH:
        raise Error(f"The depth must be from 1 to {MOST_DEPTH}, not {depth}.")
    counts = np.zeros(depth, np.int64)
    counts[0] = len(state._legal)
    trail = state._trail(depth)
    frames, moves = new_stack(depth, state._board, state._legal, trail)
    ply = 0 if depth > 1 else -1
    while ply >= 0:
        ply = count_lines(
            state.game._dialect.rules, frames, moves, trail, counts, ply, _MOVES_A_CALL
        )
    return [int(count) for count in counts]
