"""What the end of a lap captures."""

from deludis.kernel import log as notes
from deludis.kernel.bits import lowest_bit
from deludis.kernel.board import Board, side_of, stored
from deludis.kernel.jit import Record, Words, aside, step
from deludis.kernel.log import note
from deludis.kernel.sowing.rows import FAR, STORE, after, before, facing, held, take
from deludis.kernel.sowing.rules import ALL_OR_LAST, FACING_EVERY, NO_CHAIN, NO_FACING


@step
def is_ripe(rules: Record, near: int, far: int, pit: int) -> int:
    ripe: int = rules.capturing_counts[held(near, far, pit)] & (rules.capturing_pits >> pit)
    return ripe & 1


@aside
def _ripe_among(rules: Record, near: int, far: int, pits: int) -> int:
    ripe = 0
    while pits:
        pit = lowest_bit(pits) & 15
        ripe |= is_ripe(rules, near, far, pit) << pit
        pits &= pits - 1
    return ripe


@step
def _chain(rules: Record, board: Board, ring: int, sown: int, last: int, log: Words | None) -> int:
    near, far, _ = board
    run = 1 << last
    pit = before(ring, last)
    while (sown & ~run) >> pit & is_ripe(rules, near, far, pit):
        run |= 1 << pit
        pit = before(ring, pit)
    if rules.chain == ALL_OR_LAST:
        ahead = sown & rules.capturing_pits & ~run
        while (ahead >> pit) & 1:
            if is_ripe(rules, near, far, pit):
                note(log, notes.BROKEN_CHAIN, last, 0, board)
                return 1 << last
            ahead ^= 1 << pit
            pit = before(ring, pit)
    return run


@step
def find_run(
    rules: Record, board: Board, ring: int, sown: int, last: int, log: Words | None
) -> int:
    """The pits that a lap has ripened for capture, if any."""
    near, far, _ = board
    if rules.every_pit:
        return _ripe_among(rules, near, far, sown)
    if not is_ripe(rules, near, far, last):
        return 0
    if rules.needs_facing and held(near, far, rules.pits + 7 - last) == 0:
        return 0
    if rules.chain == NO_CHAIN:
        return 1 << last
    return _chain(rules, board, ring, sown, last, log)


@step
def capture_pits(board: Board, pits: int) -> Board:
    """The board with these pits emptied into the mover's store."""
    near, far, counters = take(board[0], board[1], pits)
    return near, far, stored(board[2], side_of(board[2]), counters)


@step
def capture_run(
    rules: Record, board: Board, ring: int, run: int, last: int, log: Words | None
) -> tuple[Board, int]:
    """Capture a run and all that goes with it. Also gives the furthest pit taken, or -1."""
    near, far, _ = board
    opposite = 0
    if rules.facing != NO_FACING:
        opposite = facing(rules.pits, run if rules.facing == FACING_EVERY else 1 << last) & ~run
    beyond = 0
    furthest = last
    if rules.takes_next and last != STORE:
        pit = after(ring, last)
        if pit < FAR and is_ripe(rules, near, far, pit) and not ((run | opposite) >> pit) & 1:
            beyond = 1 << pit
            furthest = pit
    captured = capture_pits(board, run | opposite | beyond)
    if rules.spares_row and captured[1] == 0 and far != 0:
        note(log, notes.SPARED, run | opposite | beyond, 0, board)
        return board, -1
    if log is not None:
        first = run if rules.every_pit else 1 << last
        note(log, notes.RIPE, first, 0, capture_pits(board, first))
        note(log, notes.CHAIN, run ^ first, 0, capture_pits(board, run))
        note(log, notes.FACING, opposite, 0, capture_pits(board, run | opposite))
        note(log, notes.NEXT_PIT, beyond, 0, captured)
    return captured, furthest
