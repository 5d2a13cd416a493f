"""A game as learners see it: numbered actions, an observation from one side, and a move limit.

A leap of the stone game is split into hops and a stop, so that the actions are few and fixed.
"""

import operator
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deludis._errors import IllegalMoveError, RuleError, UnreadableMoveError, shown
from deludis.catalogue import Reading
from deludis.catalogue.reading import start_rows
from deludis.game import Game, State, load
from deludis.game.diagram import diagram
from deludis.game.figure import caption
from deludis.game.sowing_story import row_of
from deludis.game.state import set_up
from deludis.game.stones_notation import STONES, cell_name, cells_of
from deludis.kernel.board import DRAW, TURN, clock_of, side_of, store_of, winner_of
from deludis.kernel.stones import grid
from deludis.players.limits import check_move_limit

GameLike: TypeAlias = Game | str | os.PathLike[str]

# The stone game's actions. A cell is 5 * rank + file; a step or a hop is 4 * cell + direction.
PLACES, STEPS, HOPS, STOP, PASS = 0, 25, 125, 225, 226
_CELLS = np.array([[grid.STRIDE * rank + file for file in range(5)] for rank in range(5)])


def game_of(game: GameLike, options: Mapping[str, object]) -> Game:
    if not isinstance(game, Game):
        return load(game, **options)
    changes = {game._reading.family.option(name).name: value for name, value in options.items()}
    return Game(Reading.of(game._reading.entry, {**game.options, **changes})) if changes else game


def action_count(game: Game) -> int:
    if game.family == "stones":
        return PASS + 1
    pits = int(game.options["pits"])
    return pits + pits * (pits - 1) // 2 * str(game.options["singles"]).startswith("join")


def observation_bounds(game: Game) -> NDArray[np.uint8]:
    """The most that each entry of an observation can be."""
    if game.family == "stones":
        return np.full((5, 5, 8), [1, 1, 1, STONES, STONES, grid.QUIET_LIMIT, 1, 1], np.uint8)
    pits = start_rows(game.options)
    return np.array([sum(pits)] * (len(pits) + 2) + [1, 1], np.uint8)


def _stone_action(move: int) -> int:
    """The action of a placing, a step or a pass, or of a leap's last hop."""
    cell, kind, path = grid.split_move(move)
    if kind == grid.PASS:
        return PASS
    rank, file = divmod(cell if kind == grid.PLACE else cells_of(move)[-2], grid.STRIDE)
    if kind == grid.PLACE:
        return PLACES + 5 * rank + file
    return (STEPS if kind == grid.STEP else HOPS) + 4 * (5 * rank + file) + (path & 3)


def _leap_before(move: int) -> int | None:
    """A leap without its last hop, if it has several."""
    cell, kind, path = grid.split_move(move)
    return grid.move_id(cell, kind, path >> 2) if path >> 4 else None


def action_name(game: Game, action: int, side: int) -> str:
    if not 0 <= action < action_count(game):
        raise UnreadableMoveError(f"Actions are from 0 to {action_count(game) - 1}, not {action}.")
    if game.family == "sowing":
        return game._dialect.move_name(action, side)
    if action >= STOP:
        return "stop" if action == STOP else "pass"
    if action < STEPS:
        return cell_name(int(_CELLS.flat[action]))
    cell, direction = divmod((action - STEPS) % 100, 4)
    east, north = ((1, 0), (0, 1), (-1, 0), (0, -1))[direction]
    reach, link = (1, "-") if action < HOPS else (2, "x")
    file, rank = cell % 5 + east * reach, cell // 5 + north * reach
    target = f"{'abcde'[file]}{rank + 1}" if 0 <= file < 5 and 0 <= rank < 5 else "off"
    return f"{cell_name(int(_CELLS.flat[cell]))}{link}{target}"


@dataclass(frozen=True)
class Episode:
    """Immutable, like the state that it holds."""

    state: State
    moves_left: int
    leap: int | None = None  # the id of the leap so far, while it may go on

    @classmethod
    def begin(cls, game: Game, move_limit: int) -> "Episode":
        check_move_limit(move_limit)
        start = game.start()
        if outcome := start.outcome:
            raise RuleError(f"Under this reading the game is over at once ({outcome.reason}).")
        return cls(start, int(move_limit))

    def __deepcopy__(self, _memo: object) -> "Episode":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Episode, (self.state, self.moves_left, self.leap)

    @property
    def side(self) -> int:
        return side_of(self.state._board[2])

    @property
    def terminated(self) -> bool:
        return bool(self.state._ending)

    @property
    def truncated(self) -> bool:
        return self.moves_left == 0 and not self.state._ending

    def reward(self, side: int) -> float:
        winner = winner_of(self.state._ending)
        return 0.0 if not self.terminated or winner == DRAW else 1.0 if winner == side else -1.0

    @cached_property
    def actions(self) -> dict[int, int]:
        """The legal actions in order, each with the move that it makes or begins."""
        legal = self.state._legal if self.moves_left else ()
        if self.state.game.family == "sowing":
            return {move: move for move in legal}
        moves = {_stone_action(move): move for move in legal if _leap_before(move) == self.leap}
        return dict(sorted(moves.items())) | ({} if self.leap is None else {STOP: self.leap})

    def after(self, action: Any) -> "Episode":
        if isinstance(action, bool) or not hasattr(action, "__index__") or np.ndim(action):
            raise UnreadableMoveError(f"An action is a whole number, not {shown(action)}.")
        if (action := operator.index(action)) not in self.actions:
            raise self._refusal(action)
        move = self.actions[action]
        hop = self.state.game.family == "stones" and HOPS <= action < STOP
        if hop and any(_leap_before(longer) == move for longer in self.state._legal):
            return Episode(self.state, self.moves_left, move)
        return Episode(self.state._after(move), self.moves_left - 1)

    def _refusal(self, action: int) -> IllegalMoveError:
        if not self.actions:
            return IllegalMoveError("The game is over, so no action is legal.")
        name = action_name(self.state.game, action, self.side)
        cause = f"The legal actions are {list(self.actions)}."
        if self.leap is None and name != "stop" and not name.endswith("off"):
            try:
                self.state.play(name)
            except IllegalMoveError as error:
                cause = f"{error} {cause}"
        return IllegalMoveError(f"Action {action} ({name}) is illegal. {cause}")

    @cached_property
    def seen(self) -> State:
        """The state or, in the middle of a leap, the board as the leaper sees it."""
        if self.leap is None:
            return self.state
        far, near, tally = self.state._after(self.leap)._board
        return set_up(self.state.game, (near, far, tally ^ TURN))

    def observation(self, side: int) -> NDArray[np.uint8]:
        board, moving = self.seen._board, side == self.side
        own, other = board[not moving], board[moving]
        stores = store_of(board[2], side), store_of(board[2], 1 - side)
        if self.state.game.family == "sowing":
            pits = int(self.state.game._reading.values["pits"])
            rows = *row_of(own, pits), *row_of(other, pits)
            return np.array([*rows, *stores, side, moving], np.uint8)
        planes = np.empty((5, 5, 8), np.uint8)
        leaper = 0 if self.leap is None else 1 << cells_of(self.leap)[-1]
        planes[..., :3] = np.array([own, other, leaper]) >> _CELLS[..., None] & 1
        planes[..., 3:] = *stores, clock_of(board[2]), side, moving
        return planes

    def text(self) -> str:
        lines = ["".join(text for text, _ in spans) for spans in diagram(self.seen)]
        if self.leap is not None:
            lines.append(f"The leap {self.state._name(self.leap)} may go on.")
        title, standing = caption(self.seen)
        return "\n".join([title, *lines, "Cut short." if self.truncated else standing])
