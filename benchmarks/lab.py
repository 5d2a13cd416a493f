"""The lab's sweeps, by the command, each into an empty folder and once the code is compiled.

Growth compares a sweep of Halusa with one of ten times the readings, all played. The larger
varies the counters in a pit from 2 to 11, around the smaller's 6.
"""

import json
import tempfile

from benchmarks.command import Run, timed
from benchmarks.report import Report


def _sweep(*arguments: object) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        return timed("lab", "sweep", *arguments, "--out", folder, "--json")


def run(report: Report) -> None:
    for name in ("baqura", "ufuba"):
        timed("lab", "check", name, "--games", 2)  # compiles
    sifted = _sweep("baqura", "--filters-only")
    report.figure(
        f"Filters over {json.loads(sifted.output)['tried']:,} readings of baqura",
        sifted.seconds,
        "s",
        most=10,
    )
    for name in ("halusa", "baqura", "ufuba"):
        swept = _sweep(name)
        report.figure(
            f"{name}, default sweep, {json.loads(swept.output)['played']} played",
            swept.seconds,
            "s",
            most=300,
        )
        report.figure(f"{name}, default sweep, peak memory", swept.megabytes, "MB", most=2000)
    few = "halusa", "--all", "--vary", "singles,leftovers,repetition,capture_side"
    many = *few, "--vary", "counters=" + ",".join(map(str, range(2, 12)))
    ratio = _sweep(*many).seconds / _sweep(*few).seconds
    report.figure("Time for 540 readings against 54", ratio, "x", most=11)
