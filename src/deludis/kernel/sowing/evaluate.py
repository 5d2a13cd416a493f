"""A guess at the mover's final lead, in hundredths of a counter.

It is a weighted sum of the lead, the move, and features of each pit. The pits' share is added
up beforehand for every count, so that any number of features costs one look-up a pit.
"""

from functools import lru_cache

import numpy as np

from deludis.kernel.board import Board
from deludis.kernel.jit import Record, Words, step
from deludis.kernel.sowing.rows import FAR
from deludis.kernel.sowing.turn import lead


@lru_cache(maxsize=64)
def pit_worths(width: int, weights: tuple[int, ...]) -> Words:
    """The worth of each count in each pit, from the weights of the near row and then the far."""
    count, pit = np.ogrid[:256, :FAR]
    late = pit / max(width - 1, 1)
    stays = count + pit < width  # sowing it would not leave the row
    features = np.broadcast_arrays(
        count,
        count * late,
        count > 0,
        (count > 0) * late,
        count == 1,
        count == 2,
        count % 2,
        count % 2 * late,
        count % 2 * count,
        count >= 2 * width,
        stays * count,
        stays * count * (width - 1 - pit),
        count + pit == width,
        ~stays & ((count + pit) % (2 * width) < width),  # it would end in its own row again
    )
    worths = np.tensordot(np.reshape(weights, (2, -1)), np.array(features, float), 1)
    return np.hstack(list(worths)).round().astype(np.int32).ravel()


@step
def rows_worth(rules: Record, near: int, far: int) -> int:
    worth: int = rules.tempo_worth
    for pit in range(6):  # a fixed count is unrolled, and an empty pit is worth nothing
        worth += _column_worth(rules, near, far, pit)
    if rules.pits > 6:
        worth += _column_worth(rules, near, far, 6) + _column_worth(rules, near, far, 7)
    return worth


@step
def _column_worth(rules: Record, near: int, far: int, pit: int) -> int:
    mine, theirs = (near >> 8 * pit) & 255, (far >> 8 * pit) & 255
    worth: int = rules.pit_worths[16 * mine + pit] + rules.pit_worths[16 * theirs + FAR + pit]
    return worth


@step
def evaluate(rules: Record, board: Board) -> int:
    worth: int = rules.lead_worth * lead(rules, board)
    return worth + rows_worth(rules, board[0], board[1])
