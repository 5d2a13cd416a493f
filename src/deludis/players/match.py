"""Matches between two players, and how sure their scores are."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from deludis._errors import Error
from deludis._limits import MOVE_LIMIT, OPENING
from deludis.game import State
from deludis.players.levels import Player, player
from deludis.players.limits import check_move_limit, check_whole

MOST_GAMES = 1_000_000
MOST_OPENING = 100
Z = 1.96  # for 95%


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if trials == 0:
        return 0.0, 1.0
    spread = Z * math.sqrt(share * (1 - share) / trials + Z**2 / (4 * trials**2))
    centre, scale = share + Z**2 / (2 * trials), 1 + Z**2 / trials
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


@dataclass(frozen=True)
class MatchGame:
    state: State  # its outcome is None if the game was truncated
    first_seat: str  # where the first player sat

    @property
    def points(self) -> float | None:
        """The first player's, or None for a game that was cut short."""
        if not (outcome := self.state.outcome):
            return None
        return 0.5 if outcome.winner == "draw" else float(outcome.winner == self.first_seat)


@dataclass(frozen=True)
class Score:
    """The first player's results. Truncated games count for nothing, and never as draws."""

    games: int
    wins: int
    losses: int
    draws: int
    truncated: int
    score: float | None
    interval: tuple[float, float]

    @classmethod
    def of(cls, points: Sequence[float | None]) -> "Score":
        finished = [each for each in points if each is not None]
        share = sum(finished) / len(finished) if finished else None
        counts = (points.count(kind) for kind in (1.0, 0.0, 0.5, None))
        wins, losses, draws, truncated = counts
        interval = wilson(share or 0.0, len(finished))
        return cls(len(points), wins, losses, draws, truncated, share, interval)


def play_game(state: State, south: Player, north: Player, move_limit: int = MOVE_LIMIT) -> State:
    """Play on until the game ends, or for so many moves."""
    for _ in range(move_limit):
        if state.outcome:
            break
        state = state.play((south if state.turn == "south" else north).choose(state))
    return state


def random_opening(state: State, moves: int, chance: random.Random) -> State:
    """A few random moves, none of which ends the game."""
    for _ in range(moves):
        going_on = [after for move in state._legal if not (after := state._after(move)).outcome]
        if going_on:
            state = chance.choice(going_on)
    return state


def match(
    state: State,
    first: str | Callable[[int], Player],
    second: str | Callable[[int], Player],
    games: int,
    *,
    seed: int | None = None,
    opening: int = OPENING,
    move_limit: int = MOVE_LIMIT,
) -> Iterator[MatchGame]:
    """Games in pairs: one random opening, played twice with the seats swapped.

    A player is a name, or a function that makes one from a seed. The first starts as South.
    """
    check_whole("The number of games", games, MOST_GAMES)
    check_move_limit(move_limit)
    if not 0 <= opening <= MOST_OPENING:
        raise Error(f"An opening has from 0 to {MOST_OPENING} moves, not {opening}.")
    chance = random.Random(seed)
    one, other = (
        player(each, chance.getrandbits(32))
        if isinstance(each, str)
        else each(chance.getrandbits(32))
        for each in (first, second)
    )

    def pairs() -> Iterator[MatchGame]:
        for number in range(0, games, 2):
            opened = random_opening(state, opening, chance)
            yield MatchGame(play_game(opened, one, other, move_limit), "south")
            if number + 1 < games:
                yield MatchGame(play_game(opened, other, one, move_limit), "north")

    return pairs()
