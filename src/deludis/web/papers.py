"""Records, out of a game and into links."""

from typing import Any

from deludis import records
from deludis.game import State
from deludis.players.levels import LEVELS
from deludis.web.limits import MOST_GAMES, Refusal, check_length
from deludis.web.rulebook import settings_of
from deludis.web.shelf import Shelf


def record(state: State, south: str, north: str) -> dict[str, Any]:
    seats = {"South": south, "North": north}
    tags = {side: f"Deludis {level}" for side, level in seats.items() if level in LEVELS}
    return {"text": records.dumps(state, tags)}


def _line(shelf: Shelf, found: records.Record) -> dict[str, Any]:
    state, game = found.state, found.state.game
    check_length(len(state.history))
    usual = state.start_position == game.start().start_position
    return {
        "game": shelf.name_for(game),
        "title": game.title,
        "set": settings_of(game),
        "position": None if usual else state.start_position,
        "moves": state.history,
        "south": found.tags.get("South", "?"),
        "north": found.tags.get("North", "?"),
    }


def opened(shelf: Shelf, data: bytes) -> dict[str, Any]:
    found = records.loads(data)
    if len(found) > MOST_GAMES:
        raise Refusal(413, f"It holds {len(found):,} games, and the board takes {MOST_GAMES}.")
    return {"games": [_line(shelf, each) for each in found]}
