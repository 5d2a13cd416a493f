"""A move in a sentence or two, and a few moves that show a game's rules at work."""

import random
from collections.abc import Sequence
from contextlib import suppress

from deludis._errors import MoveError
from deludis.game.events import Event
from deludis.game.game import Game
from deludis.game.moves import play_line
from deludis.game.state import State

_CAPTURES = ("capture", "join", "leap")
_EXAMPLE_MOVES = 200


def account(events: Sequence[Event]) -> str:
    """The events' sentences, with each stretch of relayed laps told as one."""
    sentences: list[str] = []
    laps = 0
    for event in events:
        if event.kind == "lap":
            laps += 1
            if laps == 2:
                sentences.append("")
            more = "Another lap ends" if laps == 2 else f"{laps - 1:,} more laps end"
            sentences[len(sentences) - (laps > 1) :] = [
                event.text if laps == 1 else f"{more} in {event.places[-1]}."
            ]
        elif event.kind != "skip" and event.rule != "relay":
            laps = 0
            if event.kind != "relay":
                sentences.append(event.text)
    return " ".join(sentences)


def worked_example(game: Game) -> list[State]:
    """The states after each move of the file's example, or of a short line to a capture."""
    start = game.start()
    with suppress(MoveError):  # the example may not be legal under this reading
        if states := play_line(start, game._reading.entry.example)._line()[1:]:
            return states
    state, chance = start, random.Random(0)
    for _ in range(_EXAMPLE_MOVES):
        following = [state.play(move) for move in state.moves]
        if not following:
            break
        captures = [s for s in following if any(e.kind in _CAPTURES for e in s.events)]
        state = captures[0] if captures else chance.choice(following)
        if captures:
            break
    return state._line()[1:][-2:]
