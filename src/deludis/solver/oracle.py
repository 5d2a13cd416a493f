"""Exact answers where they come cheaply, for the opponent and for analysis.

The oracle reads the tables that are on disk, and builds and writes nothing.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import TypeVar

from deludis.game import State
from deludis.solver.graph import Node, edges, node_of
from deludis.solver.progress import best_move
from deludis.solver.resources import MB
from deludis.solver.scope import UnsolvableError, scope_of
from deludis.solver.sealed import TableError
from deludis.solver.solver import HaltedError, Solver
from deludis.solver.tables import Tables

T = TypeVar("T")
_STORE_BYTES = 16 * MB
_TABLE_BYTES = 96 * MB  # checking a table reads it all, and play must stay small and quick
_MOST_KEPT = 4
_kept: dict[tuple[str, int], Tables] = {}
_lock = threading.Lock()


def _open_tables(tables: Tables) -> Tables:
    """The levels on disk, checked once and then shared. A damaged one, and all above, go unused."""
    with _lock, suppress(TableError):
        key = str(tables.folder), tables.next_level
        tables = _kept[key] = _kept.pop(key, tables)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
        while tables.can_grow and tables.size + tables.next_size <= _TABLE_BYTES:
            if not tables.open_next():
                break
    return tables


def _consult(
    state: State,
    question: Callable[[Solver, Node], T],
    seconds: float,
    nodes: float,
    stop: threading.Event | None,
) -> T | None:
    try:
        scope = scope_of(state.game)
    except UnsolvableError:
        return None
    if state.outcome:
        return None
    root = node_of(scope, state)
    solver = Solver(scope, _open_tables(Tables(scope, root.counters)), _STORE_BYTES, threads=1)
    solver.load_code()
    deadline = time.perf_counter() + seconds

    def upkeep() -> None:
        if (
            solver.prover.nodes > nodes
            or time.perf_counter() > deadline
            or (stop and stop.is_set())
        ):
            raise HaltedError

    solver.upkeep = upkeep
    with suppress(HaltedError):
        return question(solver, root)
    return None


def move_values(state: State, seconds: float) -> dict[str, int] | None:
    """Every move's exact value, or None if they cannot all be proved in the time."""

    def question(solver: Solver, root: Node) -> dict[str, int]:
        banked = solver.scope.banked(state)
        return {state._name(e.move): banked + solver.worth(e) for e in edges(solver.scope, root)}

    return _consult(state, question, seconds, inf, None)


def perfect_move(
    state: State, seconds: float | None, nodes: int | None, stop: threading.Event | None
) -> str | None:
    """A move that is proved best for the round, or None if that costs too much."""

    def question(solver: Solver, root: Node) -> str:
        return state._name(best_move(solver, root, solver.value(root)))

    return _consult(state, question, seconds or inf, nodes or inf, stop)
