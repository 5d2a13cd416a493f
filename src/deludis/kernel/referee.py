"""One move at a time, for Python."""

from deludis.kernel.board import Board
from deludis.kernel.family import list_moves, make, settle
from deludis.kernel.jit import Record, Words, entry
from deludis.kernel.trail import visit

SET_UP = -1  # in place of a move: only judge the board


@entry
def play(
    rules: Record, board: Board, move: int, trail: Words, moves: Words, log: Words
) -> tuple[Board, int, int, int]:
    """Give the next board, its menu, its ending, and how many legal moves were written."""
    endless = 0
    if move != SET_UP:
        board, endless = make(rules, board, move, log)
    board, menu, ending = settle(rules, board, endless, trail, log)
    return board, menu, ending, 0 if ending else list_moves(rules, board, menu, moves, 0)


@entry
def retrace(trail: Words, boards: Words) -> None:
    """Put the boards of a game so far on a trail."""
    for n in range(len(boards)):
        visit(trail, (boards[n, 0], boards[n, 1], boards[n, 2]))
