"""Many sowing games at once, a move each.

A game is a row of GAME_WORDS words and a trail. Its observation and its mask are written a word
at a time, into rows that are padded to whole words.
"""

import numpy as np

from deludis.kernel.bits import below, count_bits, either, mix, next_random, nth_bit, shift_down
from deludis.kernel.board import DRAW, Board, side_of, store_of, winner_of
from deludis.kernel.jit import Record, Words, entry, step
from deludis.kernel.sowing.rules import NEVER, PLAY_ON
from deludis.kernel.sowing.turn import make, settle
from deludis.kernel.trail import END, rewind, visit

NEAR, FAR, TALLY, MENU, PLIES = range(5)
GAME_WORDS = 5
OBSERVATION_WORDS = 3

_BYTE_A_BIT = np.array([[menu >> bit & 1 for bit in range(8)] for menu in range(256)], np.uint8)
_MASK_WORDS = _BYTE_A_BIT.view(np.int64).ravel()


@step
def _observe(width: int, board: Board, words: Words, game: int) -> None:
    """Both rows, both stores, the mover's seat and a 1, with no gap between their bytes."""
    near, far, tally = board
    side = side_of(tally)
    rest = store_of(tally, side) | store_of(tally, 1 - side) << 8 | side << 16 | 1 << 24
    # Shifts are made in two halves, since one of 64 places is not defined.
    half = 4 * width
    low, high = far | rest << half << half, shift_down(rest, 64 - 2 * half)
    words[game, 0] = near | low << half << half
    words[game, 1] = shift_down(low, 64 - 2 * half) | high << half << half
    words[game, 2] = shift_down(high, 64 - 2 * half)


@step
def _show(rules: Record, games: Words, observations: Words, masks: Words) -> None:
    """In loops of their own, which have no branch to mispredict."""
    width = rules.pits + 0
    for game in range(len(games)):
        board = games[game, NEAR], games[game, FAR], games[game, TALLY]
        _observe(width, board, observations, game)
    for word in range(masks.shape[1]):
        for game in range(len(games)):
            masks[game, word] = _MASK_WORDS[(games[game, MENU] >> 8 * word) & 255]


@step
def _restart(start: Words, marks: Words, games: Words, game: int, trail: Words, empty: int) -> None:
    rewind(trail, empty)
    for mark in range(len(marks)):
        visit(trail, (marks[mark, 0], marks[mark, 1], marks[mark, 2]))
    for word in range(GAME_WORDS):
        games[game, word] = start[word]


@entry
def restart_all(
    rules: Record,
    beginning: tuple[Words, Words, int],
    games: Words,
    trails: Words,
    observations: Words,
    masks: Words,
) -> None:
    """The beginning is a game's first row, the boards on its trail, and an empty trail's end."""
    start, marks, empty = beginning
    for game in range(len(games)):
        _restart(start, marks, games, game, trails[game], empty)
    _show(rules, games, observations, masks)


@entry
def first_illegal(games: Words, actions: Words) -> int:
    for game in range(len(games)):
        action = actions[game]
        if not (0 <= action < 63 and (games[game, MENU] >> action) & 1):
            return game
    return -1


@entry
def choose_all(games: Words, seed: int, draw: int, actions: Words) -> None:
    chance = mix(seed, draw, 1)
    for game in range(len(games)):
        chance, menu = next_random(chance), games[game, MENU]
        actions[game] = nth_bit(menu, below(chance, count_bits(menu)))


@entry
def step_all(
    rules: Record,
    beginning: tuple[Words, Words, int],
    games: Words,
    trails: Words,
    actions: Words,
    move_limit: int,
    shown: tuple[Words, Words, Words],
    results: tuple[Words, Words, Words],
) -> int:
    """Make each game's move, restart those that end, and give the end of the longest trail."""
    start, marks, empty = beginning
    observations, masks, final = shown
    rewards, terminated, truncated = results
    # While stores only grow, no board from before a capture can come again.
    forgets = rules.pour_back == NEVER and rules.repetition != PLAY_ON
    # Where the rules mark no trail, all games share the first, and the rest stay out of cache.
    marking = rules.pour_back != NEVER or rules.repetition != PLAY_ON
    longest = 0
    for game in range(len(games)):
        trail, tally = trails[game * marking], games[game, TALLY]
        board = games[game, NEAR], games[game, FAR], tally
        board, endless = make(rules, board, actions[game], None)
        if forgets and (board[2] ^ tally) & 0xFFFF:
            rewind(trail, empty)
        board, menu, ending = settle(rules, board, endless, trail, None)
        games[game, NEAR], games[game, FAR], games[game, TALLY] = board
        games[game, MENU] = menu
        games[game, PLIES] += 1
        if ending or games[game, PLIES] >= move_limit:
            terminated[game], truncated[game] = ending != 0, ending == 0
            if ending and winner_of(ending) != DRAW:
                rewards[game] = either(winner_of(ending) ^ side_of(tally), -1, 1)
            _observe(rules.pits, board, final, game)
            _restart(start, marks, games, game, trail, empty)
        longest = max(longest, trail[END])
    _show(rules, games, observations, masks)
    return longest
