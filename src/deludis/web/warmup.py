"""Compiling the engine while the first visitor is still reading the home page."""

from deludis.game import State, load
from deludis.web import thinking
from deludis.web.lanes import Lanes


def warm_up(lanes: Lanes) -> None:
    """Open each lane as soon as its code is ready, the most needed first."""
    try:
        starts: list[State] = [load(game).start() for game in ("baqura", "ufuba")]
        lanes.moves.warm.set()
        for start in starts:
            thinking.review([start, start.play(start.moves[0])], 0, 0.0)
        lanes.quick.warm.set()
        thinking.analyse(load("halusa", pits=2, counters=2).start(), 0.05)
    finally:  # a fault must show in the requests, and not leave them waiting for ever
        for lane in (lanes.moves, lanes.quick, lanes.deep):
            lane.warm.set()
