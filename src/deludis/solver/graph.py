"""Boards and moves as the solver sees them: rows and gains, with no stores and no history."""

from typing import NamedTuple

import numpy as np

from deludis.game import State
from deludis.kernel.proof.prove import MOST_CHILDREN
from deludis.kernel.proof.successor import successors
from deludis.kernel.sowing.turn import lead
from deludis.solver.scope import Scope


class Node(NamedTuple):
    near: int
    far: int
    lead: int  # 0, unless a majority ends play
    menu: int
    counters: int


class Edge(NamedTuple):
    """A move. It is worth gain + sign * the value of its node, or the gain if it ends play."""

    move: int
    node: Node | None
    gain: int
    sign: int

    def is_final(self, origin: Node) -> bool:
        """Whether play can never return to where this move was made."""
        return self.node is None or self.node.counters < origin.counters


def node_of(scope: Scope, state: State) -> Node:
    near, far, _ = state._board
    counters = sum(sum(row.to_bytes(8, "little", signed=True)) for row in (near, far))
    return Node(
        near, far, lead(scope.rules, state._board) * scope.stores_matter, state._menu, counters
    )


def edges(scope: Scope, node: Node) -> list[Edge]:
    moves, found = np.zeros(MOST_CHILDREN, np.int64), np.zeros((MOST_CHILDREN, 8), np.int64)
    count = successors(scope.rules, node.near, node.far, node.lead, node.menu, moves, found)
    return [
        Edge(move, Node(near, far, ahead, menu, counters) if menu else None, gain, sign)
        for move, near, far, ahead, menu, counters, gain, sign in found[:count].tolist()
    ]
