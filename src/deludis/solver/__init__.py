"""Exact values. Use `deludis.solve`; the modules are private."""

from deludis.solver.scope import UnsolvableError
from deludis.solver.sealed import TableError
from deludis.solver.solution import Solution, solve

__all__ = ["Solution", "TableError", "UnsolvableError", "solve"]
