"""Counting the sequences of moves from a board. The stack is explicit, so a count can pause."""

import numpy as np

from deludis.kernel.board import Board
from deludis.kernel.family import MOST_MOVES, list_moves, make, settle
from deludis.kernel.jit import Record, Words, entry
from deludis.kernel.trail import END, rewind

_NEAR, _FAR, _TALLY, _NEXT, _LAST, _TRAIL = range(6)


def new_stack(
    depth: int, board: Board, legal: tuple[int, ...], trail: Words
) -> tuple[Words, Words]:
    frames = np.zeros((depth, 6), np.int64)
    frames[0] = *board, 0, len(legal), trail[END]
    moves = np.zeros(MOST_MOVES * (depth + 1), np.int64)
    moves[: len(legal)] = legal
    return frames, moves


@entry
def count_lines(
    rules: Record, frames: Words, moves: Words, trail: Words, counts: Words, ply: int, budget: int
) -> int:
    """Add to the counts of two moves and more. Gives the ply to resume at, or -1 when done."""
    while ply >= 0 and budget > 0:
        at, last = frames[ply, _NEXT], frames[ply, _LAST]
        if at == last:
            ply -= 1
            continue
        frames[ply, _NEXT] = at + 1
        budget -= 1
        rewind(trail, frames[ply, _TRAIL])
        board = frames[ply, _NEAR], frames[ply, _FAR], frames[ply, _TALLY]
        board, endless = make(rules, board, moves[at], None)
        board, menu, ending = settle(rules, board, endless, trail, None)
        if ending:
            continue
        end = list_moves(rules, board, menu, moves, last)
        counts[ply + 1] += end - last
        if ply + 2 < len(counts):
            ply += 1
            frames[ply, _NEAR], frames[ply, _FAR], frames[ply, _TALLY] = board
            frames[ply, _NEXT], frames[ply, _LAST], frames[ply, _TRAIL] = last, end, trail[END]
    return ply
