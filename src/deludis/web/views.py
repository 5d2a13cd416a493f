"""A moment in a game, with all that the page needs in order to draw it and know no rule."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from deludis._errors import MoveError
from deludis.game import Event, Game, State
from deludis.game.account import account
from deludis.game.dialect import forbidden
from deludis.game.events import SIDES
from deludis.game.sowing_story import pit_name

_CELLS = [[f"{file}{rank}" for file in "abcde"] for rank in "54321"]
_ENDINGS = ("round_end", "game_end")


def _pits(width: int) -> list[list[str]]:
    return [[pit_name(pit, side) for pit in range(width)] for side in (0, 1)]


def rows_of(game: Game) -> list[list[str]]:
    """The names of the places, in the order in which a position lists them."""
    return _pits(int(game.options["pits"])) if game.family == "sowing" else _CELLS


def board_json(family: str, position: str) -> dict[str, Any]:
    """A pit holds its count, and a cell 0, 1 or 2 for nothing, South's stone or North's."""
    *fields, mover = position.split("-")
    if family == "sowing":
        *held, south, north = map(int, fields)
        rows = _pits(len(held) // 2)
    else:
        held = [".SN".index(mark) for mark in fields[0].replace("/", "")]
        rows, south, north = _CELLS, int(fields[1]), int(fields[2])
    names = (name for row in rows for name in row)
    return {
        "places": dict(zip(names, held, strict=True)),
        "stores": {"south": south, "north": north},
        "turn": SIDES["SN".index(mover)],
    }


def _taken(events: Sequence[Event]) -> tuple[list[str], int]:
    captures = [event for event in events if event.kind in ("capture", "join", "leap")]
    places = [p for e in captures for p in (e.places[1:2] if e.kind == "leap" else e.places)]
    return places, sum(event.count for event in captures)


def _legal_json(state: State, move: str, move_id: int) -> dict[str, Any]:
    """A legal move: the places that a person picks to make it, and what it would do."""
    events = state._after(move_id).events
    picks = [] if move == "pass" else re.split("[-x:]", move)
    laps = [event for event in events if event.kind == "lap"]
    takes, gain = _taken(events)
    return {
        "move": move,
        "picks": [picks, picks[::-1]] if ":" in move else [picks],
        "laps": len(laps),
        "ends": laps[-1].places[-1] if laps else None,
        "endless": any(event.kind == "endless" for event in events),
        "takes": takes,
        "gain": gain,
        "skips": [place for event in events if event.kind == "skip" for place in event.places],
    }


def _told(number: int, state: State, events: Sequence[Event]) -> dict[str, Any]:
    return {
        "number": number,
        "move": state.last_move,
        "side": state.previous and state.previous.turn,
        "says": account(events),
        # In the order of their last use, so that the rule that ended the move comes last.
        "rules": list(dict.fromkeys(event.rule for event in reversed(events)))[::-1],
    }


def _step(family: str, event: Event) -> dict[str, Any]:
    return {
        "kind": event.kind,
        "says": event.text,
        "places": event.places,
        "board": board_json(family, event.position),
    }


def _outcome(state: State, events: Sequence[Event]) -> dict[str, Any] | None:
    if not (outcome := state.outcome):
        return None
    last = [event for event in events if event.kind in _ENDINGS]
    return {**asdict(outcome), "says": account(last), "rule": last[-1].rule}


def _played(before: State, after: State) -> dict[str, Any]:
    side = SIDES.index(before.turn)
    old, new = before.scores, after.scores
    stones = before.game.family == "stones"
    gain = old[1 - side] - new[1 - side] if stones else new[side] - old[side]
    return {"move": after.last_move, "side": before.turn, "gain": max(gain, 0)}


def view(line: Sequence[State], at: int) -> dict[str, Any]:
    state = line[at]
    family, events = state.game.family, state.events
    told = [_told(at, state, events)] if at else []
    if at > 1:  # a computer's reply comes at once, and would hide the person's own move
        told.append(_told(at - 1, line[at - 1], line[at - 1].events))
    return {
        "history": [_played(before, after) for before, after in pairwise(line)],
        "at": at,
        "position": state.position,
        "board": board_json(family, state.position),
        "scores": dict(zip(SIDES, state.scores, strict=True)),
        "before": state.previous and board_json(family, state.previous.position),
        "steps": [_step(family, event) for event in events] if at else [],
        "told": told,
        "legal": [_legal_json(state, *move) for move in state.move_ids.items()],
        "outcome": _outcome(state, events),
    }


def _meant(state: State, picks: Sequence[str]) -> str:
    """The move that a person who picked these places most likely meant."""
    if state.game.family == "sowing":
        return ":".join(picks)
    board = board_json("stones", state.position)
    here, there = picks[0], picks[-1]
    if len(picks) == 1 and not board["stores"][state.turn] and here in board["places"]:
        own = board["places"][here] == 1 + SIDES.index(state.turn)
        complaint = f"The stone on {here} cannot move." if own else f"You have no stone on {here}."
        raise forbidden(state.game._reading, "step", complaint)
    reach = max((abs(ord(a) - ord(b)) for a, b in zip(here, there, strict=False)), default=0)
    return ("-" if len(picks) == 2 and reach < 2 else "x").join(picks)


def why_not(state: State, picks: Sequence[str]) -> dict[str, Any]:
    """Why picking these places makes no move. Nothing is said if it does make one."""
    try:
        state.play(_meant(state, picks))
    except MoveError as error:
        return {"says": str(error)}
    return {"says": ""}
