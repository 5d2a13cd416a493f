"""Print the tables of docs/solutions.md: `python tools/solutions.py halusa` or `baqura`."""

import sys

import deludis

SECONDS = 120  # for each board; one that takes longer is given as its bounds


def cell(state):
    found = deludis.solve(state, time=SECONDS)
    if found.value is None:
        return f"{found.lower:+} to {found.upper:+}"
    return f"{found.value:+}" if found.value else "0"


def row(cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def halusa():
    row(["pits \\ counters", *range(1, 7)])
    row(["---"] * 7)
    for pits in range(1, 7):
        boards = [deludis.load("halusa", pits=pits, counters=n) for n in range(1, 7 - (pits == 6))]
        row([pits, *(cell(game.start()) for game in boards)])


def baqura():
    """With an empty board and equal stores, the engine deals a round at that stake."""
    game = deludis.load("baqura")
    for first in (1, 13, 25):
        stakes = range(first, first + 12)
        row(["stake", *stakes])
        row(["---"] * 13)
        row(["value", *(cell(game.state("0-" * 12 + f"{n}-{n}-S")) for n in stakes)])
        print()


if __name__ == "__main__":
    {"halusa": halusa, "baqura": baqura}[sys.argv[1]]()
