"""The decorators that compile the kernel, and its disk cache."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable
from numpy.typing import NDArray

from deludis._folders import cache_folder
from deludis.kernel import compile_listeners

F = TypeVar("F", bound=Callable[..., Any])
Record: TypeAlias = Any  # one element of a structured array; compiled code gets it by pointer
Words: TypeAlias = Any  # an int64 array whose elements compiled code treats as plain integers
Records: TypeAlias = NDArray[np.void]

# The kernel allocates nothing, so it can do without reference counts, which are atomic and
# would cost more than a move does.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER = {**_OPTIONS, "no_cpython_wrapper": True}
INLINED = {**_INNER, "forceinline": True}


def _code_folder() -> str | None:
    """A folder for this very source: Numba alone misses a change in a callee's file."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    folder = cache_folder() / "code" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return str(folder) if os.access(folder, os.W_OK) else None


_CODE_FOLDER = _code_folder()


def entry(function: F) -> F:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    before = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _CODE_FOLDER or before
    try:
        return cast(F, numba.njit(cache=bool(_CODE_FOLDER), nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = before


def step(function: F) -> F:
    """Compile a function into each of its callers."""
    return cast(F, register_jitable(**INLINED)(function))


def aside(function: F) -> F:
    """Compile a function that the hot path seldom needs, and leave inlining to LLVM."""
    return cast(F, register_jitable(**_INNER)(function))


def new_record(dtype: np.dtype[np.void], **fields: Any) -> Record:
    """A zeroed record with the given fields set."""
    record = np.zeros(1, dtype)[0]
    for name, value in fields.items():
        record[name] = value
    return record


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: object) -> None:
        while compile_listeners:
            compile_listeners.pop()()

    def on_end(self, _event: object) -> None:
        """Only the start is of interest."""


event.register("numba:compile", _FirstCompile())
