"""Random games, as fast as they can be played."""

from deludis.kernel.bits import mix, next_random
from deludis.kernel.board import Board, winner_of
from deludis.kernel.family import make, random_move, settle
from deludis.kernel.jit import Record, Words, entry
from deludis.kernel.trail import END, rewind

TRUNCATED, PLIES = 3, 4  # places in the totals, after South's wins, North's and the draws


@entry
def play_out(
    rules: Record,
    start: Board,
    start_menu: int,
    trail: Words,
    moves: Words,
    seed: int,
    games: tuple[int, int],
    move_limit: int,
    totals: Words,
) -> None:
    """Play a range of games. Each game's moves depend only on the seed and its number."""
    known = trail[END]
    for game in range(games[0], games[1]):
        chance = mix(seed, game, 1)
        board, menu, ending, plies = start, start_menu, 0, 0
        while ending == 0 and plies < move_limit:
            chance = next_random(chance)
            move = random_move(rules, board, menu, moves, chance)
            board, endless = make(rules, board, move, None)
            board, menu, ending = settle(rules, board, endless, trail, None)
            plies += 1
        totals[winner_of(ending) if ending else TRUNCATED] += 1
        totals[PLIES] += plies
        rewind(trail, known)
