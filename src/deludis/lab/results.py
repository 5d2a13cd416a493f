"""What the lab finds, as the plain data that it stores and reports."""

import math
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from deludis.catalogue import Value
from deludis.players.match import Z, wilson

HOLDS, FAILS, UNDECIDED, NOT_APPLICABLE = VERDICTS = "holds", "fails", "undecided", "not_applicable"
PASSED, UNTESTED, ELIMINATED = STATUSES = "passed", "untested", "eliminated"


class Estimate(TypedDict):
    """A figure and its 95% interval, from so many games. With no games there is no figure."""

    value: float | None
    low: float | None
    high: float | None
    games: int


class Finding(TypedDict):
    verdict: str
    text: str  # the figure in words
    figure: Any


class Result(TypedDict):
    """All that is known of one reading."""

    options: dict[str, Value]  # those that were varied
    status: str
    claims: dict[str, Finding]
    measures: NotRequired[dict[str, Estimate]]


def finding(holds: bool | None, text: str, figure: Any = None) -> Finding:
    verdict = UNDECIDED if holds is None else HOLDS if holds else FAILS
    return {"verdict": verdict, "text": text, "figure": figure}


def _estimate(value: float, low: float, high: float, games: int) -> Estimate:
    return {"value": round(value, 4), "low": round(low, 4), "high": round(high, 4), "games": games}


def share(points: NDArray[Any]) -> Estimate:
    """The mean of points from 0 to 1, with Wilson's interval."""
    if not len(points):
        return {"value": None, "low": None, "high": None, "games": 0}
    value = float(np.mean(points))
    return _estimate(value, *wilson(value, len(points)), len(points))


def mean(counts: NDArray[Any]) -> Estimate:
    """A mean, with the normal interval. One game gives no interval."""
    if len(counts) < 2:
        return {
            "value": float(counts[0]) if len(counts) else None,
            "low": None,
            "high": None,
            "games": len(counts),
        }
    value = float(np.mean(counts))
    spread = Z * float(np.std(counts, ddof=1)) / math.sqrt(len(counts))
    return _estimate(value, max(value - spread, 0.0), value + spread, len(counts))


def in_words(estimate: Estimate, is_share: bool = True) -> str:
    form = ".0%" if is_share else ".1f"
    if estimate["value"] is None:
        return "no finished game"
    if estimate["low"] is None:
        return f"{estimate['value']:{form}}"
    return f"{estimate['value']:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"
