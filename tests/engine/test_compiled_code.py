import doctest
import os
import subprocess
import sys
from pathlib import Path

EVERY_ENTRY_POINT = """
import deludis, deludis.kernel
from deludis.game.perft import perft
from deludis.lab.games import Arena
from deludis.lab.parting import parting
from deludis.lab.settings import Settings
from deludis.players.playout import playouts

deludis.kernel.compile_listeners.append(lambda: print("compiled"))
for name in ("baqura", "ufuba"):
    start = deludis.load(name).start()
    Arena(start.game, Settings(2, 9, 9, 2, 50, 0), None).skill_points()
    print(perft(start, 3), playouts(start, 9, seed=1).plies, deludis.best(start, nodes=999).line)
print(parting(deludis.load("baqura"), deludis.load("baqura", chain="none"), 0)["line"])
print(deludis.solve(deludis.load("kalah", pits=3).start()).value)
"""
AT_THE_LIMITS = """
import random, deludis
from readings import random_position, random_reading

chance = random.Random(8)
for _ in range(150):
    game = deludis.load("halusa", **random_reading(chance, widths=[1, 7, 8]))
    state = game.state(random_position(chance, game.options["pits"]))
    if state.moves:
        deludis.best(state, nodes=500)
    while state.moves and len(state.history) < 20:
        state = state.play(chance.choice(state.moves))
print("within bounds")
"""


def run(code, **environment):
    tests = str(Path(__file__).parents[1])
    environment = {**os.environ, **environment}
    return subprocess.check_output(
        [sys.executable, "-c", code], text=True, env=environment, cwd=tests
    )


def test_a_second_process_loads_every_entry_point_from_the_cache():
    first, second = run(EVERY_ENTRY_POINT), run(EVERY_ENTRY_POINT)
    assert second == first.replace("compiled\n", "")


def test_no_index_goes_out_of_bounds_on_the_largest_boards():
    assert run(AT_THE_LIMITS, NUMBA_BOUNDSCHECK="1") == "within bounds\n"


def test_the_readmes_example():
    result = doctest.testfile(str(Path(__file__).parents[2] / "README.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)
