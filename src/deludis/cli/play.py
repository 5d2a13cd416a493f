"""`deludis play`."""

import random
from typing import Annotated

import typer

from deludis._errors import Error, shown, suggestion
from deludis._text import as_name
from deludis.cli.options import GameName, Moves, Position, Seed, Settings, state_of

_SIDES = ("south", "north", "lot")


def play(
    game: GameName = "halusa",
    opponent: Annotated[
        str,
        typer.Option(
            "--opponent",
            "--level",
            help="beginner, casual, club, expert or master (or 1-5); random; greedy; "
            "or human, for a second person.",
        ),
    ] = "master",
    side: Annotated[
        str, typer.Option(help="Your side: south (who starts), north, or lot to draw for it.")
    ] = "south",
    settings: Settings = None,
    position: Position = None,
    moves: Moves = None,
    seed: Seed = None,
) -> None:
    """Play at the terminal, against the computer or a second person."""
    if (seat := as_name(side)) not in _SIDES:
        raise Error(f"There is no side {shown(side)}. {suggestion(seat, _SIDES)}")
    state = state_of(game, settings, position, moves)
    from deludis.cli.output import say, say_game
    from deludis.cli.sitting import Sitting
    from deludis.players import player
    from deludis.players.levels import level_name

    computer = None if as_name(opponent) == "human" else player(opponent, seed)
    say_game(state.game)
    if seat == "lot":
        seat = random.Random(seed).choice(_SIDES[:2])
        say(f"The lot gives you {seat.title()}.")
    if computer:
        say(f"You are {seat.title()}, against the computer ({level_name(opponent)}).")
    Sitting(state, seat, computer).run()


def register(app: typer.Typer) -> None:
    app.command()(play)
