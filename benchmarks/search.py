"""The search's speed, its keeping of time, and how soon the command answers.

A node is one move made. Speed is the best of five searches of the start position to a fixed
number of nodes. Times of commands are medians of five, from the start of the process to its end.
"""

from statistics import median

import deludis
from benchmarks.command import empty_cache, timed
from benchmarks.report import Report

TURNS = 5


def run(report: Report) -> None:
    for name in ("oware", "kalah", "halusa", "baqura", "ufuba"):
        searches = [deludis.best(deludis.load(name).start(), nodes=8_000_000) for _ in range(TURNS)]
        speed = max(found.nodes / found.seconds for found in searches) / 1e6
        report.figure(f"{name}, search", speed, "M nodes/s", least=10 if name == "oware" else None)
    late = [
        abs(deludis.best(deludis.load(name).start(), time=limit).seconds - limit)
        for name in ("oware", "baqura", "ufuba")
        for limit in (0.01, 0.05, 0.2, 1)
    ]
    report.figure("Worst error in keeping to a time limit", 1000 * max(late), "ms", most=20)
    report.figure(
        "deludis --help", median(timed("--help").seconds for _ in range(TURNS)), "s", most=0.3
    )
    for name in ("halusa", "baqura", "ufuba"):
        with empty_cache(keep_code=False) as cache:
            first, *warm = (
                timed("play", name, "--side", "north", cache=cache) for _ in range(1 + TURNS)
            )
        report.figure(f"{name}, the master's first move, compiling", first.seconds, "s", most=30)
        report.figure(
            f"{name}, the same once compiled", median(r.seconds for r in warm), "s", most=2
        )
        report.figure(f"{name}, peak memory while compiling", first.megabytes, "MB", most=400)
        report.figure(
            f"{name}, peak memory once compiled", max(r.megabytes for r in warm), "MB", most=400
        )
