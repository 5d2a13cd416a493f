"""A position as a figure in black and white: its shapes, and those shapes as SVG."""

import re
import textwrap
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from deludis.catalogue import spelled

if TYPE_CHECKING:
    from deludis.game.state import State

_CELL = 56
_MARGIN = 12
_LEADING = 17
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    corner: float = 0  # its radius
    fill: str = "white"


class Label(NamedTuple):
    x: float  # of its middle
    y: float  # of its baseline
    text: str
    size: float = 14


@dataclass(frozen=True)
class Figure:
    width: float
    height: float
    boxes: list[Box]
    labels: list[Label]


def _disc(x: float, y: float, radius: float, fill: str = "white") -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, radius, fill)


def caption(state: "State") -> list[str]:
    """The game and its reading, the first sentence of its notice, and how matters stand."""
    reading, outcome = state.game._reading, state.outcome
    changes = ", ".join(f"{name}={spelled(value)}" for name, value in reading.changes.items())
    title = f"{state.game.title} ({changes})." if changes else f"{state.game.title}."
    notice = re.split(r"(?<=\.) (?=[A-Z])", reading.entry.notice)[0]
    standing = f"{state.turn.title()} to move."
    if outcome:
        result = "Drawn" if outcome.winner == "draw" else f"{outcome.winner.title()} wins"
        standing = f"{result} ({outcome.reason.replace('_', ' ')})."
    return [f"{title} {notice}".strip(), standing]


def _sowing(state: "State") -> Figure:
    *pits, south, north, _ = state.position.split("-")
    count = len(pits) // 2
    width, top = (count + 2) * _CELL + 16, 20
    boxes, labels = [Box(0, top, width, 2 * _CELL + 12, 30)], []
    for at, counters in enumerate(pits):
        row, pit = divmod(at, count)
        x = 8 + _CELL * (1.5 + (count - 1 - pit if row else pit))
        y = top + 6 + _CELL * (1.5 - row)
        boxes.append(_disc(x, y, 23))
        labels.append(Label(x, y + 7, counters, 20))
        labels.append(Label(x, y - 41 if row else y + 51, chr(ord("Aa"[row]) + pit)))
    # Each store lies at its owner's right hand, where his sowing leaves his row.
    for x, y, name, counters in (
        (34, top - 7, "\u2190 North", north),
        (width - 34, top + 2 * _CELL + 29, "South \u2192", south),
    ):
        boxes.append(Box(x - 23, top + 11, 46, 2 * _CELL - 10, 23, "#e8e8e8"))
        labels += [Label(x, top + _CELL + 13, counters, 20), Label(x, y, name)]
    return Figure(width, top + 2 * _CELL + 36, boxes, labels)


def _stones(state: "State") -> Figure:
    cells, south, north, quiet, _ = state.position.split("-")
    size, left = 44, 40
    boxes, labels = [], []
    for row, rank in enumerate(cells.split("/")):
        labels.append(Label(left - 13, size * (row + 0.5) + 5, str(5 - row)))
        labels.append(Label(left + size * (row + 0.5), 5 * size + 17, "abcde"[row]))
        for file, mark in enumerate(rank):
            x, y = left + size * file, size * row
            boxes.append(Box(x, y, size, size, 0, "#e8e8e8" if row == file == 2 else "white"))
            if mark != ".":
                boxes.append(_disc(x + 22, y + 22, 15, "black" if mark == "S" else "white"))
    width = 5 * size + 2 * left
    key = "South is black. " + (
        f"In hand: South {south}, North {north}."
        if (south, north) != ("0", "0")
        else f"Moves since a capture: {quiet}."
    )
    labels.append(Label(width / 2, 5 * size + 40, key, 13))
    return Figure(width, 5 * size + 42, boxes, labels)


def figure(state: "State") -> Figure:
    """The board with its caption below it, and a margin all round."""
    board = _sowing(state) if state.game.family == "sowing" else _stones(state)
    width = max(board.width, 300) + 2 * _MARGIN
    across = (width - board.width) / 2
    boxes = [box._replace(x=box.x + across, y=box.y + _MARGIN) for box in board.boxes]
    labels = [each._replace(x=each.x + across, y=each.y + _MARGIN) for each in board.labels]
    y = board.height + _MARGIN + 4
    for sentence in caption(state):
        for line in textwrap.wrap(sentence, int(width / 7.2)):
            y += _LEADING
            labels.append(Label(width / 2, y, line, 13))
    return Figure(width, y + _MARGIN, boxes, labels)


def _xml(text: str) -> str:
    """As ASCII, so that the file is right whatever it is saved in."""
    return escape(_NOT_XML.sub("", text)).encode("ascii", "xmlcharrefreplace").decode()


def svg(state: "State") -> str:
    """Plain shapes and attributes, with no style sheet, which converters to PDF get wrong."""
    drawn = figure(state)
    size = f'width="{drawn.width:g}" height="{drawn.height:g}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {drawn.width:g} {drawn.height:g}" role="img">',
        f"<title>{_xml(' '.join(caption(state)))}</title>",
        f"<desc>{_xml(f'{state.position} {state.game._reading.entry.notice}'.strip())}</desc>",
        f'<rect {size} fill="white"/>',
        '<g stroke="black" stroke-width="1.2">',
        *(
            f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" rx="{r:g}" fill="{fill}"/>'
            for x, y, w, h, r, fill in drawn.boxes
        ),
        "</g>",
        '<g font-family="Times New Roman, Times, serif" text-anchor="middle" fill="black">',
        *(
            f'<text x="{x:g}" y="{y:g}" font-size="{points:g}">{_xml(text)}</text>'
            for x, y, text, points in drawn.labels
        ),
        "</g>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
