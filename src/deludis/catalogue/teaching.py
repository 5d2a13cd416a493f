"""A reading's rules in the order in which a learner needs them."""

from dataclasses import dataclass

from deludis.catalogue.entry import Evidence
from deludis.catalogue.families import Value
from deludis.catalogue.reading import Reading

MODEL_MADE = "These readings of Hyde's Latin are model-made, and no Latinist has checked them."

# Where each fixed rule is taught: just after this option, or first of all.
_AFTER = {
    "sowing": {
        "start": ("sowing",),
        "relay": ("battal",),
        "last_column": ("lap_limit",),
        "after_capture": ("no_move",),
        "pour_back": ("deal",),
        "next_starter": ("lost_all", "repeated_deal"),
    },
    "stones": {"": ("board",), "setup": ("step",), "capture": ("lost_all", "no_progress")},
}


@dataclass(frozen=True)
class Taught:
    section: str
    rule: str
    value: Value | None  # None for a fixed rule
    says: str
    evidence: Evidence
    caution: str
    others: tuple[Value, ...]  # the other values that the game's file holds open


def _goes_without_saying(reading: Reading, rule: str) -> bool:
    values = reading.values
    if rule in values:
        option = reading.family.options[rule]
        uncited = rule not in reading.entry.choices and values[rule] == option.default
        return rule in reading.idle or (uncited and option.quiet)
    if reading.entry.family != "sowing":
        return False
    if rule in ("battal", "lap_limit"):
        return values["relay"] == "none"
    return rule in ("deal", "lost_all", "repeated_deal") and values["pour_back"] != "between_rounds"


def taught(reading: Reading) -> list[Taught]:
    """Every rule that matters under this reading."""
    family, fixed = reading.family, _AFTER.get(reading.entry.family, {})
    order = [r for name in ("", *family.options) for r in (name, *fixed.get(name, ())) if r]
    open_options = reading.entry.open_options
    return [
        Taught(
            (family.options.get(rule) or family.fixed[rule]).section,
            rule,
            reading.values.get(rule),
            reading.says(rule),
            reading.evidence(rule),
            reading.caution(rule),
            tuple(value for value in open_options.get(rule, ()) if value != reading.values[rule]),
        )
        for rule in order
        if not _goes_without_saying(reading, rule)
    ]


def cites_hyde(reading: Reading) -> bool:
    """Whether any of the game's evidence is our reading of Hyde."""
    evidence = [rule.evidence for rule in taught(reading)] + [e for _, e in reading.entry.facts]
    return any(each.source == "Hyde" for each in evidence)
