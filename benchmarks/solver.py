"""The solver and its tables, by the command, each time from a cache with no tables.

Times run from the start of the process to its end, so they count building and writing the tables,
but not compiling. Every value in the tests' data that is too slow for the tests is checked here.
"""

import json
from pathlib import Path

from benchmarks.command import empty_cache, timed
from benchmarks.report import Report

VALUES = Path(__file__).parents[1] / "tests" / "data" / "values.jsonl"
MOST_SECONDS = {(6, 4): 8, (6, 5): 600}


def _solve(report: Report, vector: dict) -> None:
    options = {"pits": 6, "counters": 4, "empty_capture": False, **vector["options"]}
    size = options["pits"], options["counters"]
    if vector["game"] != "kalah" or size[0] < 5 or size[0] * size[1] <= 20:
        return
    name = f"Kalah{size}{', empty_capture' * options['empty_capture']}"
    command = (
        "solve",
        "kalah",
        *(f"--set={o}={v}" for o, v in options.items()),
        "--memory=8GB",
        "--json",
    )
    with empty_cache() as cache:
        solved = timed(*command, cache=cache)
        value = json.loads(solved.output)["value"]
        report.figure(f"{name}: value", value, least=vector["value"], most=vector["value"])
        report.figure(f"{name}: time", solved.seconds, "s", most=MOST_SECONDS.get(size))
        report.figure(f"{name}: peak memory", solved.megabytes, "MB", most=8000)
        if "moves" in vector:
            moves = json.loads(timed(*command, "--each-move", cache=cache).output)["moves"]
            wrong = sum(moves[move] != worth for move, worth in vector["moves"].items())
            report.figure(f"{name}: first moves valued wrongly", wrong, most=0)


def run(report: Report) -> None:
    with empty_cache() as cache:
        timed("solve", "kalah", "--set", "counters=2", cache=cache)  # compiles
    for name, least in (("kalah", 30), ("halusa", None)):
        with empty_cache() as cache:
            built = timed("tables", "build", name, "--counters", 22, "--json", cache=cache)
        speed = json.loads(built.output)["positions"] / built.seconds / 1e6
        report.figure(f"{name}, tables to 22 counters", speed, "M boards/s", least=least)
    for line in VALUES.read_text().splitlines():
        _solve(report, json.loads(line))
