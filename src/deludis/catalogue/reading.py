"""A reading: one value for every option of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from deludis._errors import RuleError
from deludis._text import listed
from deludis.catalogue.entry import Entry, Evidence
from deludis.catalogue.families import Family, Value, family_of

MOST_COUNTERS = 250
_EVERY_PIT_NEEDS = {"relay": "none", "facing": "none", "next_pit": "left", "after_capture": "stop"}


def start_rows(values: Mapping[str, Value]) -> list[int]:
    """The counters in South's pits and then North's, at the start of a sowing game."""
    width = int(values["pits"])
    if values["start"] == "level":
        return [int(values["counters"])] * 2 * width
    pits = [int(count) for count in str(values["start"]).split(",")]
    if len(pits) not in (width, 2 * width):
        raise RuleError(
            f"start lists {len(pits)} pits, but with pits={width} it needs {width} "
            f"(for each row) or {2 * width} (South's, then North's)."
        )
    return pits if len(pits) > width else pits * 2


def _check_sowing(values: Mapping[str, Value]) -> None:
    pits = start_rows(values)
    if sum(pits) > MOST_COUNTERS:
        raise RuleError(f"That board holds {sum(pits)} counters, and the limit is {MOST_COUNTERS}.")
    if not any(pits[: len(pits) // 2]) or not any(pits[len(pits) // 2 :]):
        raise RuleError("start must put at least one counter in each row.")
    lacking = [f"{name}={need}" for name, need in _EVERY_PIT_NEEDS.items() if values[name] != need]
    if values["capture_at"] == "every_pit" and lacking:
        raise RuleError(f"capture_at=every_pit is refused without {listed(lacking)}.")
    if values["victory"] == "last_with_counters" and values["pour_back"] == "between_rounds":
        raise RuleError(
            "victory=last_with_counters is refused with pour_back=between_rounds, "
            "under which the stores decide the game."
        )


@dataclass(frozen=True, eq=False)
class Reading:
    entry: Entry
    values: Mapping[str, Value]

    @classmethod
    def of(cls, entry: Entry, options: Mapping[str, object]) -> "Reading":
        """The game's defaults with these options set. Raises RuleError if that is no game."""
        return cls.exactly(entry, family_of(entry.family).read(options))

    @classmethod
    def exactly(cls, entry: Entry, given: Mapping[str, Value]) -> "Reading":
        """The same, for options that are in their one spelling already."""
        values = {**entry.defaults, **given}
        if entry.family == "sowing":
            _check_sowing(values)
        return cls(entry, MappingProxyType(values))

    def __reduce__(self) -> tuple[object, ...]:
        return Reading.of, (self.entry, dict(self.values))

    @property
    def family(self) -> Family:
        return family_of(self.entry.family)

    @property
    def changes(self) -> dict[str, Value]:
        """The values that are not the game's defaults."""
        defaults = self.entry.defaults
        return {name: value for name, value in self.values.items() if value != defaults[name]}

    @property
    def idle(self) -> frozenset[str]:
        """The options that make no difference under this reading."""
        if self.entry.family != "sowing":
            return frozenset()
        values = self.values
        idle = {
            "next_starter": values["pour_back"] != "between_rounds",
            "last_column": values["empty_ends"] != "skipped" and values["pits"] != 1,
            "counters": values["start"] != "level",
            "store_turn": values["store"] == "skipped",
        }
        return frozenset(name for name, is_idle in idle.items() if is_idle)

    @property
    def weights(self) -> list[int]:
        """The evaluation's weights: the first set that was tuned for rules like these."""
        for tuned in self.family.evaluations:
            if all(self.values[name] == value for name, value in tuned["when"].items()):
                return [tuned["lead"], tuned["tempo"], *tuned["own"], *tuned["other"]]
        raise AssertionError("the last set of weights has no condition")

    def evidence(self, rule: str) -> Evidence:
        """The evidence for an option's value here, or for a fixed rule."""
        if rule not in self.values:
            return self.entry.fixed.get(rule, Evidence())
        choice = self.entry.choices.get(rule)
        return choice.values.get(self.values[rule], Evidence()) if choice else Evidence()

    def says(self, rule: str) -> str:
        """An option's value here, or a fixed rule, in words."""
        if rule in self.values:
            return self.family.options[rule].rule(self.values[rule])
        return self.family.fixed[rule].says

    def caution(self, rule: str) -> str:
        choice = self.entry.choices.get(rule)
        return choice.caution if choice and choice.default == self.values[rule] else ""
