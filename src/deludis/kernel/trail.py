"""The boards that a game has passed through, as a stack that can be searched at once.

A trail is one array of words: its end, its slot mask, a head for each hash slot, and then
(near, far, tally, link) for each board. A link holds the board's slot and the entry that was
that slot's head before it. Whole boards are compared, so a hash collision changes nothing.
"""

import numpy as np

from deludis.kernel.bits import mix, shift_down
from deludis.kernel.board import Board
from deludis.kernel.jit import Words, step

END, _MASK, _HEADS = range(3)
ENTRY = 4
MARKS_A_MOVE = 3  # the board reached, and at a new round its stores and the board dealt


def new_trail(boards: int, slots: int = 2048) -> Words:
    """An empty trail with room for so many boards. Slots is a power of two up to 65,536."""
    trail = np.zeros(_HEADS + slots + ENTRY * boards, np.int64)
    trail[END] = _HEADS + slots
    trail[_MASK] = slots - 1
    return trail


def boards_on(trail: Words) -> list[Board]:
    words = trail.tolist()
    first = _HEADS + words[_MASK] + 1
    return [(words[at], words[at + 1], words[at + 2]) for at in range(first, words[END], ENTRY)]


@step
def _slot(trail: Words, board: Board) -> int:
    slot: int = shift_down(mix(board[0], board[1], board[2]), 48) & trail[_MASK] & 0xFFFF
    return _HEADS + slot


@step
def _seek(trail: Words, board: Board, at: int) -> int:
    while at > 0 and not (
        trail[at] == board[0] and trail[at + 1] == board[1] and trail[at + 2] == board[2]
    ):
        at = trail[at + 3] >> 20
    return at


@step
def find(trail: Words, board: Board) -> int:
    """Where a board last stands on the trail, or 0."""
    return _seek(trail, board, trail[_slot(trail, board)])


@step
def visit(trail: Words, board: Board) -> int:
    """Add a board, and say how many times it was there already."""
    slot = _slot(trail, board)
    head = trail[slot]
    times = 0
    at = _seek(trail, board, head)
    while at > 0:
        times += 1
        at = _seek(trail, board, trail[at + 3] >> 20)
    end = trail[END] & 0xFFFFFFFFFF  # known not to be negative, which spares a test an index
    trail[end], trail[end + 1], trail[end + 2] = board
    trail[end + 3] = head << 20 | slot
    trail[slot] = end
    trail[END] = end + ENTRY
    return times


@step
def rewind(trail: Words, end: int) -> None:
    """Forget every board added since the trail ended here."""
    at = trail[END]
    while at > end:
        link = trail[at - 1]
        trail[link & 0xFFFFF] = link >> 20
        at -= ENTRY
    trail[END] = end
