"""Pouring counters back from the stores on to the board."""

from deludis.kernel import log as notes
from deludis.kernel.bits import plus
from deludis.kernel.board import NORTH, SOUTH, Board, clock_of, new_tally, side_of, store_of, stored
from deludis.kernel.jit import Record, Words, aside
from deludis.kernel.log import note


@aside
def _dealt(width: int, counters: int, places: int, first: int, backward: bool) -> int:
    """One row's share when counters go one at a time round so many places, from place 0."""
    row = 0
    for pit in range(width):
        share = (counters + places - 1 - first - pit) // places
        row |= share << (8 * (width - 1 - pit if backward else pit))
    return row


@aside
def pour_back(rules: Record, board: Board, log: Words | None) -> Board:
    """The opponent gives up his store, and the mover as many, round the whole ring."""
    near, far, tally = board
    side, width = side_of(tally), rules.pits + 0
    theirs = store_of(tally, 1 - side)
    mine = min(theirs, store_of(tally, side))
    board = (
        plus(near, _dealt(width, mine + theirs, 2 * width, 0, False)),
        plus(far, _dealt(width, mine + theirs, 2 * width, width, False)),
        stored(stored(tally, side, -mine), 1 - side, -theirs),
    )
    note(log, notes.POUR_BACK, mine, theirs, board)
    return board


@aside
def deal(rules: Record, tally: int, log: Words | None) -> Board:
    """The first board of a new round: each player stakes as many as the poorer has."""
    south, north, width = store_of(tally, SOUTH), store_of(tally, NORTH), rules.pits + 0
    stake = min(south, north)
    starter = side_of(tally)
    if south != north:
        starter = int(north > south) ^ rules.poorer_starts
    board = (
        _dealt(width, stake, width, 0, False),
        _dealt(width, stake, width, 0, True),
        new_tally(south - stake, north - stake, starter, clock_of(tally) + 1),
    )
    note(log, notes.DEAL, stake, 0, board)
    return board
