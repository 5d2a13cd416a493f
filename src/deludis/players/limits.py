"""How long a search may think, and how long an unattended game may run."""

from dataclasses import dataclass
from numbers import Integral, Real

from deludis._errors import Error, shown

MOST_MOVE_LIMIT = 1_000_000
MOST_DEPTH = 100
MOST_SECONDS = 1_000_000
MOST_NODES = 10**15


def check_whole(name: str, value: object, most: int) -> None:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise Error(f"{name} must be a whole number from 1 to {most:,}, not {shown(value)}.")


def check_move_limit(moves: int) -> None:
    check_whole("The move limit", moves, MOST_MOVE_LIMIT)


@dataclass(frozen=True)
class Limits:
    """A search stops at whichever of these it meets first."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        time: object = self.time
        if time is not None and not (isinstance(time, Real) and 0 < float(time) <= MOST_SECONDS):
            raise Error(
                f"The time must be above 0 and at most {MOST_SECONDS:,} seconds, not {shown(time)}."
            )
        if self.depth is not None:
            check_whole("The depth", self.depth, MOST_DEPTH)
        if self.nodes is not None:
            check_whole("The number of nodes", self.nodes, MOST_NODES)
