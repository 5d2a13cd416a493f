"""A board drawn with characters. Each span has a role, which a terminal may colour."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from deludis.game.state import State

Line: TypeAlias = list[tuple[str, str]]  # text, and "south", "north", "dim" or ""


def _label(state: "State", side: str, figures: str) -> Line:
    to_move = "  (to move)" if state.turn == side and not state.outcome else ""
    return [("  ", ""), (side.title(), side), (f"  {figures}{to_move}", "")]


def _sowing(state: "State") -> list[Line]:
    *pits, south, north, _ = state.position.split("-")
    width = len(pits) // 2
    names = {
        "south": [chr(ord("A") + pit) for pit in range(width)],
        "north": [chr(ord("a") + pit) for pit in reversed(range(width))],
    }
    counts = {"south": pits[:width], "north": pits[width:][::-1]}

    def letters(side: str, arrow: str) -> Line:
        cells = [(f"{n:>4} ", side if n in state.moves else "dim") for n in names[side]]
        return [("  ", ""), *cells, (f"  {arrow}", "dim")]

    def row(side: str, store: str) -> Line:
        line = [("  │", "")]
        for count in counts[side]:
            line += [(f"{count:>3} ", "dim" if count == "0" else side), ("│", "")]
        return line + _label(state, side, f"store {store}")

    def edge(left: str, middle: str, right: str) -> Line:
        return [(f"  {left}{middle.join(['────'] * width)}{right}", "")]

    return [
        *(letters("north", "←"), edge("┌", "┬", "┐"), row("north", north), edge("├", "┼", "┤")),
        *(row("south", south), edge("└", "┴", "┘"), letters("south", "→")),
    ]


def _stones(state: "State") -> list[Line]:
    cells, south, north, quiet, _ = state.position.split("-")
    marks = {"S": ("●  ", "south"), "N": ("○  ", "north"), ".": ("·  ", "dim")}

    def figures(mark: str, hand: str) -> str:
        in_hand = f", {hand} in hand" if hand != "0" else ""
        return f"{marks[mark][0][0]} {cells.count(mark)} on the board{in_hand}"

    labels = {
        5: _label(state, "north", figures("N", north)),
        3: [(f"  moves since a capture: {quiet}", "dim")],
        1: _label(state, "south", figures("S", south)),
    }
    ranks = [
        [(f"  {5 - n}  ", ""), *(marks[cell] for cell in rank), *labels.get(5 - n, ())]
        for n, rank in enumerate(cells.split("/"))
    ]
    return [*ranks, [("     a  b  c  d  e", "")]]


def diagram(state: "State") -> list[Line]:
    return _sowing(state) if state.game.family == "sowing" else _stones(state)
