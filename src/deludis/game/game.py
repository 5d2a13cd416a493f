"""A game under one reading of its rules."""

import os
from collections.abc import Mapping

from deludis._errors import PositionError, RuleError, shown
from deludis.catalogue import Reading, Value, find
from deludis.game.dialect import Dialect
from deludis.game.sowing_notation import SowingDialect
from deludis.game.state import State, set_up
from deludis.game.stones_notation import StonesDialect


class Game:
    """A game with a value for every option. Make one with `deludis.load`."""

    __slots__ = ("_dialect", "_reading")

    def __init__(self, reading: Reading) -> None:
        entry = reading.entry
        if not entry.playable:
            raise RuleError(entry.notice or f"{entry.title} has no rules to play by.")
        self._reading = reading
        sowing = entry.family == "sowing"
        self._dialect: Dialect = SowingDialect(reading) if sowing else StonesDialect(reading)

    @property
    def name(self) -> str:
        return self._reading.entry.name

    @property
    def title(self) -> str:
        return self._reading.entry.title

    @property
    def family(self) -> str:
        """`sowing` or `stones`."""
        return self._reading.entry.family

    @property
    def options(self) -> Mapping[str, Value]:
        """The whole reading: every option and its value."""
        return dict(self._reading.values)

    def start(self) -> State:
        return set_up(self, self._dialect.start())

    def state(self, position: str) -> State:
        """A state with no history, judged as if a move had just led to it."""
        if not isinstance(position, str):
            raise PositionError(f"A position is text, not {shown(position)}.")
        return set_up(self, self._dialect.read_position(position))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.name, self.options) == (other.name, other.options)

    def __hash__(self) -> int:
        return hash((self.name, *self._reading.values.values()))

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._reading,)

    def __repr__(self) -> str:
        changes = "".join(f", {name}={value!r}" for name, value in self._reading.changes.items())
        return f"deludis.load({self._reading.entry.path or self.name!r}{changes})"


def load(game: str | os.PathLike[str], /, **options: object) -> Game:
    """A built-in game by its name, or a rule file by its path, with any options changed."""
    entry = find(game)
    return Game(Reading.of(entry, options if entry.playable else {}))
