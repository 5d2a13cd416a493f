"""A sowing reading, as the kernel's record."""

from deludis.catalogue import Reading
from deludis.kernel.jit import Record, new_record
from deludis.kernel.sowing import rules as k
from deludis.kernel.sowing.evaluate import pit_worths
from deludis.kernel.sowing.laps import ring_of, table_address

_CODES = {
    "relay": {"none": k.NO_RELAY, "last_pit": k.RELAY_LAST, "next_pit": k.RELAY_NEXT},
    "chain": {"none": k.NO_CHAIN, "backward": k.BACKWARD, "all_or_last": k.ALL_OR_LAST},
    "facing": {"none": k.NO_FACING, "last_pit": k.FACING_LAST, "every_pit": k.FACING_EVERY},
    "singles": {
        "plain": k.PLAIN,
        "barred": k.BARRED,
        "join_when_alone": k.JOIN_WHEN_ALONE,
        "join_any_time": k.JOIN_ANY_TIME,
    },
    "leftovers": {"own_row": k.OWN_ROW, "last_mover": k.LAST_MOVER, "set_aside": k.SET_ASIDE},
    "repetition": {"own_row": k.OWN_ROW, "set_aside": k.SET_ASIDE, "play_on": k.PLAY_ON},
    "pour_back": {
        "never": k.NEVER,
        "between_rounds": k.BETWEEN_ROUNDS,
        "after_capture": k.AFTER_CAPTURE,
    },
}
_FLAGS = {
    "every_pit": ("capture_at", "every_pit"),
    "takes_next": ("next_pit", "taken"),
    "sows_on": ("after_capture", "sow_on"),
    "must_feed": ("feeding", "required"),
    "skips_ends": ("empty_ends", "skipped"),
    "mover_takes": ("last_column", "mover_takes"),
    "poorer_starts": ("next_starter", "poorer"),
    "by_margin": ("victory", "most_captured"),
    "sows_store": ("store", "sown"),
    "store_repeats": ("store_turn", "again"),
    "needs_facing": ("empty_capture", False),
    "spares_row": ("whole_row", "spared"),
    "majority_ends": ("majority", "ends"),
    "empty_row_ends": ("empty_row", "ends"),
}
_SIDES = {"own": 0x00FF, "opponent": 0xFF00, "either": 0xFFFF}
_COUNTS = {"even": list(range(2, 256, 2)), "two_or_four": [2, 4], "none": []}


def sowing_rules(reading: Reading) -> Record:
    values = reading.values
    width = int(values["pits"])
    flags = {field: values[option] == value for field, (option, value) in _FLAGS.items()}
    lead, tempo, *weights = reading.weights
    rules = new_record(
        k.RULES,
        pits=width,
        ring=ring_of(width, 0, width - 1),
        laps=table_address(
            width, flags["skips_ends"], flags["sows_store"], values["lifted_pit"] == "skipped"
        ),
        capturing_pits=_SIDES[str(values["capture_side"])],
        lead_worth=lead,
        tempo_worth=tempo,
        pit_worths=pit_worths(width, tuple(weights)),
        **{option: codes[str(values[option])] for option, codes in _CODES.items()},
        **flags,
    )
    counts = str(values["capture_counts"])
    ripe = _COUNTS[counts] if counts in _COUNTS else [int(count) for count in counts.split(",")]
    rules["capturing_counts"][ripe] = 1
    return rules
