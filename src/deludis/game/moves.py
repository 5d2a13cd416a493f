"""A line of moves as people type it."""

import re

from deludis._errors import MoveError
from deludis._text import unquoted
from deludis.game.state import State

_NUMBERING = {
    "sowing": re.compile(r"(?<![0-9:])[0-9]++\.+"),
    "stones": re.compile(r"(?<![\w:])[0-9]++\.+"),  # a digit after a letter is a cell's
}
_LINK = re.compile(r" ?([-:xX\u00d7]) ?")
_RUN_TOGETHER = re.compile(r"(?:[A-Ha-h](?::[A-Ha-h])?){2,}")


def split_moves(text: str, family: str) -> list[str]:
    """Moves parted by spaces or commas, numbered or not. Pits' letters may also run together."""
    text = " ".join(_NUMBERING[family].sub(" ", unquoted(text)).split())
    text = _LINK.sub(r"\1", text)
    words = re.findall(r"[^\s,;]+", text)
    if family != "sowing":
        return words
    return [
        move
        for word in words
        for move in (re.findall(r".(?::.)?", word) if _RUN_TOGETHER.fullmatch(word) else [word])
    ]


def play_line(state: State, text: str) -> State:
    """The state after the moves. An error says which of them failed."""
    for number, move in enumerate(split_moves(text, state.game.family), 1):
        try:
            state = state.play(move)
        except MoveError as error:
            raise type(error)(f"Move {number}: {error}") from None
    return state
