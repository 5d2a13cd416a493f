"""`deludis match`."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated

import typer

from deludis._limits import MOVE_LIMIT, OPENING
from deludis.cli.options import (
    AsJson,
    GameName,
    MoveLimit,
    Moves,
    Position,
    Seed,
    Settings,
    state_of,
)
from deludis.cli.output import game_json, print_json, progress_bar, say, say_game

_PLAYERS = "random, greedy, a level (1-5 or its name), or a limit such as depth=4 or time=0.1"


def match(
    game: GameName,
    south: Annotated[str, typer.Option(help=f"The first player: {_PLAYERS}.")] = "club",
    north: Annotated[str, typer.Option(help="The second player.")] = "greedy",
    games: Annotated[int, typer.Option(help="How many to play.")] = 100,
    opening: Annotated[int, typer.Option(help="Random moves before each pair of games.")] = OPENING,
    settings: Settings = None,
    position: Position = None,
    moves: Moves = None,
    move_limit: MoveLimit = MOVE_LIMIT,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play two computer players against each other.

    Each opening is played twice, with the seats swapped. The score is the first player's.
    """
    state = state_of(game, settings, position, moves)
    from deludis.players import match as matches

    playing = matches.match(
        state, south, north, games, seed=seed, opening=opening, move_limit=move_limit
    )
    points: list[float | None] = []
    seats = Counter({"south": 0, "north": 0})
    with progress_bar("Games", games) as progress:
        for played in playing:
            points.append(played.points)
            if (outcome := played.state.outcome) and outcome.winner in seats:
                seats[outcome.winner] += 1
            progress(len(points))
    score = matches.Score.of(points)
    if as_json:
        players = {"first": south, "second": north}
        print_json({**game_json(state.game), **players, **asdict(score), "wins_by_seat": seats})
        return
    say_game(state.game)
    say(
        f"{south} against {north}: {score.wins} won, {score.draws} drawn, {score.losses} lost, "
        f"{score.truncated} truncated."
    )
    if score.score is not None:
        low, high = score.interval
        say(f"Score {score.score:.1%} (95% interval {low:.1%} to {high:.1%}).", "bold")
    say(f"South's seat won {seats['south']}, and North's {seats['north']}.", "dim")


def register(app: typer.Typer) -> None:
    app.command()(match)
