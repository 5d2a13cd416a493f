"""Writing a file so that a crash leaves the old one or the new one, and never half of either."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


def _claim(draft: Path, target: Path) -> None:
    """Give the draft its name, unless another file has taken that meanwhile."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:  # FAT and some network folders have no hard links
        target.touch(exist_ok=False)
        draft.replace(target)


@contextmanager
def replacing(path: str | os.PathLike[str], overwrite: bool) -> Iterator[TextIO]:
    target = Path(os.path.realpath(os.path.expanduser(path)))  # a link stays a link
    if target.exists():
        if not target.is_file():
            raise OSError(errno.EINVAL, "That is not an ordinary file")
        if not overwrite:
            raise FileExistsError
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "It is read-only")
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if overwrite and target.exists():
            shutil.copymode(target, draft)
            draft.replace(target)
        else:
            _claim(draft, target)
    finally:
        draft.unlink(missing_ok=True)
