"""Text as people type and save it, and as they like to read it."""

import codecs
import re
import unicodedata
from collections.abc import Sequence

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def typed(text: str) -> str:
    """Text without what word processors add: odd dashes, odd spaces and invisible marks."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES | _INVISIBLE)
    return text.strip()


def as_name(text: str) -> str:
    """An option's or value's name in its one spelling: `Next-Pit` is `next_pit`."""
    return re.sub(r"[\s_-]+", "_", typed(text).lower())


def printable(text: str) -> str:
    """Text without the control characters that could drive a terminal."""
    return _CONTROLS.sub("", text)


def decoded(data: bytes) -> str:
    """A small file's text, from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def listed(items: Sequence[object], last: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
