"""Boards drawn in the terminal. Colour is never the only cue."""

from rich.text import Text

from deludis.cli.output import console
from deludis.game import State

COLOURS = {"south": "bold yellow", "north": "bold cyan"}
_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│←→●○·", "+++++++++-|<>SN.")


def _label(state: State, side: str, figures: str) -> Text:
    to_move = "  (to move)" if state.turn == side and not state.outcome else ""
    return Text.assemble("  ", (side.title(), COLOURS[side]), f"  {figures}{to_move}")


def _sowing(state: State) -> list[Text]:
    *pits, south, north, _ = state.position.split("-")
    width = len(pits) // 2
    names = {
        "south": [chr(ord("A") + pit) for pit in range(width)],
        "north": [chr(ord("a") + pit) for pit in reversed(range(width))],
    }
    counts = {"south": pits[:width], "north": pits[width:][::-1]}

    def letters(side: str, arrow: str) -> Text:
        cells = [(f"{n:>4} ", COLOURS[side] if n in state.moves else "dim") for n in names[side]]
        return Text.assemble("  ", *cells, (f"  {arrow}", "dim"))

    def row(side: str, store: str) -> Text:
        line = Text("  │")
        for count in counts[side]:
            line.append(f"{count:>3} ", "dim" if count == "0" else COLOURS[side]).append("│")
        return line + _label(state, side, f"store {store}")

    def edge(left: str, middle: str, right: str) -> Text:
        return Text(f"  {left}{middle.join(['────'] * width)}{right}")

    return [
        *(letters("north", "←"), edge("┌", "┬", "┐"), row("north", north), edge("├", "┼", "┤")),
        *(row("south", south), edge("└", "┴", "┘"), letters("south", "→")),
    ]


def _stones(state: State) -> list[Text]:
    cells, south, north, quiet, _ = state.position.split("-")
    marks = {"S": ("●  ", COLOURS["south"]), "N": ("○  ", COLOURS["north"]), ".": ("·  ", "dim")}

    def figures(mark: str, hand: str) -> str:
        in_hand = f", {hand} in hand" if hand != "0" else ""
        return f"{marks[mark][0][0]} {cells.count(mark)} on the board{in_hand}"

    labels = {
        5: _label(state, "north", figures("N", north)),
        3: Text(f"  moves since a capture: {quiet}", "dim"),
        1: _label(state, "south", figures("S", south)),
    }
    ranks = [
        Text.assemble(f"  {5 - n}  ", *(marks[cell] for cell in rank), labels.get(5 - n, ""))
        for n, rank in enumerate(cells.split("/"))
    ]
    return [*ranks, Text("     a  b  c  d  e")]


def print_board(state: State) -> None:
    out = console()
    for line in _sowing(state) if state.game.family == "sowing" else _stones(state):
        if not out.encoding.startswith("utf"):
            line.plain = line.plain.translate(_ASCII)
        out.print(line, soft_wrap=True)
