"""The three words that hold a position of any game, and the ways in which a game ends.

A board is (near, far, tally). Near is the mover's row or stones, and far his opponent's.

    tally bits 0-7    South's store, or his stones in hand
          bits 8-15   North's
          bit  16     the player to move: 0 South, 1 North
          bits 24-    the clock: rounds dealt, or moves since a capture
"""

from typing import TypeAlias

from deludis.kernel.jit import step

Board: TypeAlias = tuple[int, int, int]
# The board after a move, its menu of legal moves in its family's own form, and its ending.
Verdict: TypeAlias = tuple[Board, int, int]

SOUTH, NORTH, DRAW = range(3)
TURN = 1 << 16
TICK = 1 << 24

# An ending is reason + 16 * winner, and 0 while the game goes on.
PLAYING, ENDLESS_MOVE, REPETITION, MAJORITY, NO_MOVE, LOST_ALL, REPEATED_DEAL, NO_PROGRESS = range(
    8
)


@step
def new_tally(south: int, north: int, side: int, clock: int) -> int:
    return south | north << 8 | side << 16 | clock << 24


@step
def side_of(tally: int) -> int:
    return (tally >> 16) & 1


@step
def clock_of(tally: int) -> int:
    return tally >> 24


@step
def store_of(tally: int, side: int) -> int:
    return (tally >> (8 * side)) & 255


@step
def stored(tally: int, side: int, counters: int) -> int:
    """The tally with counters added to a store, or taken from it if negative."""
    return tally + (counters << (8 * side))


@step
def ending_of(reason: int, winner: int) -> int:
    return reason + 16 * winner


@step
def reason_of(ending: int) -> int:
    return ending & 15


@step
def winner_of(ending: int) -> int:
    return ending >> 4


@step
def leader(side: int, lead: int) -> int:
    """Who wins when this side is ahead by so much."""
    if lead == 0:
        return DRAW
    return side if lead > 0 else 1 - side
