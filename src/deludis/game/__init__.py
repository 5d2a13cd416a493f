"""Games, states and events. Use them through the `deludis` package; the modules are private."""

from deludis.game.events import Event
from deludis.game.game import Game, load
from deludis.game.state import Outcome, State

__all__ = ["Event", "Game", "Outcome", "State", "load"]
