"""The boards of a game so far, as an immutable multiset that states share."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np

from deludis.kernel.board import Board
from deludis.kernel.jit import Words
from deludis.kernel.referee import retrace
from deludis.kernel.trail import new_trail

# Hashed into buckets, so that a move copies one small bucket and not the whole game.
Past: TypeAlias = tuple[tuple[Board, ...], ...]
NO_PAST: Past = ((),) * 64


def remember(past: Past, boards: Iterable[Board]) -> Past:
    buckets = list(past)
    for board in boards:
        buckets[hash(board) % len(past)] += (board,)
    return tuple(buckets)


def unrecalled(past: Past, boards: list[Board], recalled: tuple[Board, ...]) -> tuple[Board, ...]:
    """Each of the boards that is not yet recalled, as many times as it has been seen."""
    more: tuple[Board, ...] = ()
    for board in boards:
        bucket = past[hash(board) % len(past)]
        if board in bucket and board not in recalled and board not in more:
            more += (board,) * bucket.count(board)
    return more


def all_boards(past: Past) -> Iterator[Board]:
    return (board for bucket in past for board in bucket)


def trail_of(boards: list[Board], room: int, slots: int) -> Words:
    """The kernel's trail of these boards, with room for more."""
    trail = new_trail(len(boards) + room, slots)
    if boards:
        retrace(trail, np.array(boards, np.int64))
    return trail
