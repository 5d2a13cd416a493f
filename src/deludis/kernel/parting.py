"""Looking for a line of play on which two readings part. The stack is explicit, so it can pause."""

import numpy as np

from deludis.kernel.board import Board
from deludis.kernel.family import MOST_MOVES, list_moves, make, settle
from deludis.kernel.jit import Record, Words, aside, entry
from deludis.kernel.trail import END, rewind

_NEAR, _FAR, _TALLY, NEXT, _LAST, _TRAIL, _OTHER_TRAIL = range(7)
PLY, PARTED, AT_HORIZON = range(3)


def new_stack(
    depth: int, board: Board, legal: tuple[int, ...], trails: tuple[Words, Words]
) -> tuple[Words, Words]:
    frames = np.zeros((depth, 7), np.int64)
    frames[0] = *board, 0, len(legal), trails[0][END], trails[1][END]
    moves = np.zeros(MOST_MOVES * (depth + 2), np.int64)
    moves[: len(legal)] = legal
    return frames, moves


@aside
def _follow(
    rules: Record, board: Board, move: int, trail: Words, moves: Words, at: int
) -> tuple[Board, int, int]:
    """The next board, its ending, and how many legal moves were written."""
    board, endless = make(rules, board, move, None)
    board, menu, ending = settle(rules, board, endless, trail, None)
    return board, ending, 0 if ending else list_moves(rules, board, menu, moves, at) - at


@entry
def seek_parting(
    readings: tuple[Record, Record],
    trails: tuple[Words, Words],
    frames: Words,
    moves: Words,
    found: Words,
    budget: int,
) -> None:
    """Try every line as long as the stack. If they part, the frames to found[PLY] hold the line."""
    ply = found[PLY]
    while ply >= 0 and budget > 0 and not found[PARTED]:
        at, last = frames[ply, NEXT], frames[ply, _LAST]
        if at == last:
            ply -= 1
            continue
        frames[ply, NEXT] = at + 1
        budget -= 1
        rewind(trails[0], frames[ply, _TRAIL])
        rewind(trails[1], frames[ply, _OTHER_TRAIL])
        start = frames[ply, _NEAR], frames[ply, _FAR], frames[ply, _TALLY]
        board, ending, count = _follow(readings[0], start, moves[at], trails[0], moves, last)
        other = _follow(readings[1], start, moves[at], trails[1], moves, last + count)
        alike = board == other[0] and ending == other[1] and count == other[2]
        for n in range(last, last + count):
            alike &= moves[n] == moves[n + count]
        if not alike:
            found[PARTED] = 1
        elif ply + 1 == len(frames):
            found[AT_HORIZON] += count
        elif count:
            ply += 1
            frames[ply, _NEAR], frames[ply, _FAR], frames[ply, _TALLY] = board
            frames[ply, NEXT], frames[ply, _LAST] = last, last + count
            frames[ply, _TRAIL], frames[ply, _OTHER_TRAIL] = trails[0][END], trails[1][END]
    found[PLY] = ply
