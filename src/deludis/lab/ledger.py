"""Results in SQLite, kept as they arrive. Format 1, which is the database's user_version.

A run is known by a hash of all that its results depend on, so nothing stale is ever reused.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from deludis import __version__
from deludis._errors import Error
from deludis.catalogue import Value, family_of
from deludis.lab.results import Result
from deludis.lab.settings import Settings
from deludis.lab.space import Space

FORMAT = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS runs (run TEXT PRIMARY KEY, about TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS results (
    run TEXT NOT NULL, reading TEXT NOT NULL, result TEXT NOT NULL, PRIMARY KEY (run, reading)
);
PRAGMA user_version = {FORMAT};
"""


def code_fingerprint() -> str:
    """Changes with any code that a result could depend on, even between two numbered versions."""
    package, digest = Path(__file__).parents[1], hashlib.sha256(__version__.encode())
    for floor in ("kernel", "catalogue", "game", "solver", "lab"):
        for path in sorted((package / floor).rglob("*.py")):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def rules_fingerprint(space: Space) -> str:
    described = replace(space.entry, path=""), family_of(space.entry.family).evaluations
    return hashlib.sha256(repr(described).encode()).hexdigest()[:16]


class Ledger:
    """One stage of one run: the sifting, which needs no settings, or the play."""

    def __init__(
        self, database: sqlite3.Connection, space: Space, settings: Settings | None
    ) -> None:
        about = json.dumps(
            {
                "game": space.entry.name,
                "version": __version__,
                "code": code_fingerprint(),
                "rules": rules_fingerprint(space),
                "fixed": dict(space.fixed),
                "settings": settings and asdict(settings),
            },
            sort_keys=True,
        )
        self._database, self._run = database, hashlib.sha256(about.encode()).hexdigest()[:16]
        with database:
            database.execute("INSERT OR IGNORE INTO runs VALUES (?, ?)", (self._run, about))

    def find(self, options: dict[str, Value]) -> Result | None:
        query = "SELECT result FROM results WHERE run = ? AND reading = ?"
        row = self._database.execute(query, (self._run, json.dumps(options))).fetchone()
        result: Result | None = row and json.loads(row[0])
        return result

    def keep(self, results: Iterable[Result]) -> None:
        rows = [(self._run, json.dumps(each["options"]), json.dumps(each)) for each in results]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)


@contextmanager
def database_at(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise Error(
                    f"{path} is in format {version}, and this Deludis reads format {FORMAT}."
                )
            # With a write-ahead log a commit survives a kill, and need not wait for the disk.
            database.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}"
            )
            yield database
    except sqlite3.Error as error:
        raise Error(f"Cannot keep results in {path}: {error}. Give another --out.") from None
