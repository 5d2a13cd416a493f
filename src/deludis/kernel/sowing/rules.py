"""A reading of a sowing game as one record of numbers, so that any reading runs on one build."""

import numpy as np

NO_RELAY, RELAY_LAST, RELAY_NEXT = range(3)
NO_CHAIN, BACKWARD, ALL_OR_LAST = range(3)
NO_FACING, FACING_LAST, FACING_EVERY = range(3)
PLAIN, BARRED, JOIN_WHEN_ALONE, JOIN_ANY_TIME = range(4)
OWN_ROW, LAST_MOVER, SET_ASIDE, PLAY_ON = range(4)
NEVER, BETWEEN_ROUNDS, AFTER_CAPTURE = range(3)

LAP_LIMIT = 1000
DEAL_LIMIT = 2

_SMALL = (
    "pits",
    "relay",
    "every_pit",
    "chain",
    "facing",
    "takes_next",
    "sows_on",
    "singles",
    "must_feed",
    "skips_ends",
    "mover_takes",
    "leftovers",
    "repetition",
    "pour_back",
    "poorer_starts",
    "by_margin",  # the larger store wins
    "sows_store",
    "store_repeats",
    "needs_facing",
    "spares_row",
    "majority_ends",
    "empty_row_ends",
)
RULES = np.dtype(
    [
        ("laps", np.int64),  # the address of the table of laps
        ("ring", np.int64),  # every pit of the board
        ("capturing_pits", np.int64),
        ("lead_worth", np.int32),
        ("tempo_worth", np.int32),
        *((name, np.int8) for name in _SMALL),
        ("capturing_counts", np.int8, 256),
        ("pit_worths", np.int32, 256 * 16),
    ],
    align=True,
)
