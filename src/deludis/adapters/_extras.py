"""Libraries that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_extra(extra: str, library: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'This needs {library}, which the extra "{extra}" installs: '
            f'pip install "deludis[{extra}]"',
            name=error.name,
        ) from error
