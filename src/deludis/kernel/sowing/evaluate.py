"""A guess at the mover's final lead, in hundredths of a counter: a weighted sum of features."""

from deludis.kernel.bits import EACH_BYTE, bytes_above, count_bits
from deludis.kernel.board import Board
from deludis.kernel.jit import Record, step
from deludis.kernel.sowing.rows import filled, total
from deludis.kernel.sowing.turn import lead


@step
def _row_worth(rules: Record, row: int, at: int) -> int:
    weights = rules.weights
    worth: int = (
        weights[at] * total(row)
        + weights[at + 1] * count_bits(filled(row))
        + weights[at + 2] * count_bits(row & EACH_BYTE)
        + weights[at + 3] * count_bits(bytes_above(row, 2))
        + weights[at + 4] * count_bits(bytes_above(row, 2 * rules.pits - 1))
    )
    return worth


@step
def evaluate(rules: Record, board: Board) -> int:
    worth: int = rules.weights[0] * lead(rules, board) + rules.weights[1]
    return worth + _row_worth(rules, board[0], 2) + _row_worth(rules, board[1], 7)
