"""Which line of a rule file a fault is on. TOML's parser keeps no places, so we experiment."""

import tomllib
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from deludis._text import as_name

Place: TypeAlias = tuple[str | int, ...]

# Past these a message gives no line, so that a refusal stays quick.
_MOST_CHARACTERS = 50_000
_MOST_TRIALS = 200
_LONGEST_STATEMENT = 40  # lines


def _without(node: Any, place: Place) -> Any:
    step, *rest = place
    copy = node.copy()
    if rest:
        copy[step] = _without(node[step], tuple(rest))
    else:
        del copy[step]
    return copy


def _place_of(fault: str, table: dict[str, Any], fault_in: Callable[[Any], str]) -> Place:
    """Go down into whichever part takes the fault away with it: one that it names, or the last."""
    place: Place = ()
    node: Any = table
    trials, named = 0, as_name(fault.partition("Choose from")[0])
    while isinstance(node, dict | list) and (trials := trials + len(node)) <= _MOST_TRIALS:
        steps: list[Any] = list(node if isinstance(node, dict) else range(len(node)))
        suspects = [step for step in steps if fault_in(_without(table, (*place, step))) != fault]
        if not suspects:
            break
        step: Any = [
            *suspects,
            *(s for s in suspects if isinstance(s, str) and as_name(s) in named),
        ][-1]
        place, node = (*place, step), node[step]
    return place


def line_of(
    fault: str, text: str, table: dict[str, Any], fault_in: Callable[[Any], str]
) -> int | None:
    if len(text) > _MOST_CHARACTERS or not (place := _place_of(fault, table, fault_in)):
        return None
    lines = text.split("\n")

    def whole_statements(count: int) -> tuple[int, Any]:
        for fewer in range(count, max(count - _LONGEST_STATEMENT, -1), -1):
            with suppress(tomllib.TOMLDecodeError):
                return fewer, tomllib.loads("\n".join(lines[:fewer]))
        raise TimeoutError

    def holds_place(count: int) -> bool:
        node = whole_statements(count)[1]
        try:
            for step in place:
                node = node[step]
        except LookupError:
            return False
        return True

    with suppress(TimeoutError):
        last = bisect_left(range(len(lines) + 1), True, key=holds_place)
        return whole_statements(last - 1)[0] + 1
    return None
