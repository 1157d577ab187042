"""Results kept by content in the user's cache folder. Trouble with it only costs time."""

import json
import os
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.machinery import PathFinder
from typing import Any
from zlib import crc32

import briefc
from briefc.folders import cache_folder
from briefc.rulebook import FOLDER as RULES_FOLDER

MAX_BYTES = 32 * 1024 * 1024
_LIBRARIES = ("marko", "onnxruntime", "spacy")


def digest(*parts: str) -> str:
    hashed = blake2b(digest_size=20)
    for part in parts:
        hashed.update(f"{len(part)}:{part}".encode(errors="surrogatepass"))
    return hashed.hexdigest()


class Cache:
    """JSON values by key. Use it as a context manager: new values are saved on the way out."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self._path = os.path.join(cache_folder(), "results.sqlite")
        self._unsaved: dict[str, bytes] = {}
        self._database: sqlite3.Connection | None = None
        if enabled and os.path.isabs(self._path):
            try:
                os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
                self._database = sqlite3.connect(self._path, timeout=0.25)
                self._database.execute("PRAGMA synchronous = OFF")
                self._database.execute(
                    "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, checksum, value)"
                )
            except (OSError, ValueError, sqlite3.Error) as error:
                self._give_up(error)

    def __enter__(self) -> "Cache":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if self._database and self._unsaved:
                self._save(self._database)
        except (ValueError, sqlite3.Error) as error:
            self._give_up(error)
        if self._database:
            self._database.close()

    def key(self, *parts: str) -> str:
        """A key for a result that depends on `parts`, and on the installed code."""
        return digest(_installation(), *parts) if self._database else ""

    def get(self, key: str) -> Any:
        """The stored value, or None."""
        if not self._database:
            return None
        try:
            query = "SELECT checksum, CAST(value AS BLOB) FROM results WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
        except (ValueError, sqlite3.Error) as error:
            self._give_up(error)
            return None
        return json.loads(row[1]) if row and row[1] and row[0] == _checksum(key, row[1]) else None

    def put(self, key: str, value: object) -> None:
        if self._database:
            self._unsaved[key] = json.dumps(value).encode()

    def each(
        self, salt: str, texts: Iterable[str], compute: Callable[[list[str]], Sequence[Any]]
    ) -> dict[str, Any]:
        """A value for each text; `compute` gets only those that have none yet, all at once."""
        keys = {text: self.key(salt, text) for text in texts}
        values = {text: self.get(key) for text, key in keys.items()}
        if missing := [text for text, value in values.items() if value is None]:
            for text, value in zip(missing, compute(missing), strict=True):
                values[text] = value
                self.put(keys[text], value)
        return values

    def _save(self, database: sqlite3.Connection) -> None:
        rows = [(key, _checksum(key, value), value) for key, value in self._unsaved.items()]
        with database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        while database.execute(size).fetchone()[0] > MAX_BYTES:
            with database:  # The older half goes.
                database.execute(
                    "DELETE FROM results WHERE rowid <= (SELECT avg(rowid) FROM results)"
                )
            database.execute("VACUUM")

    def _give_up(self, error: Exception) -> None:
        if self._database:
            self._database.close()
        self._database = None
        busy_or_read_only = isinstance(error, OSError | sqlite3.OperationalError)
        if not busy_or_read_only:  # Damaged: the next run starts afresh.
            with suppress(OSError):
                os.remove(self._path)


def _checksum(key: str, value: bytes) -> int:
    return crc32(value, crc32(key.encode()))


@cache
def _installation() -> str:
    """Changes with any file of briefc: installs from git share one version number."""
    libraries = (PathFinder.find_spec(name) for name in _LIBRARIES)
    paths = [spec.origin for spec in libraries if spec and spec.origin]
    for folder in {*briefc.__path__, RULES_FOLDER}:
        paths += _files_under(folder)
    stamps = ((path, os.stat(path)) for path in sorted(paths))
    files = "".join(f"{path}{stat.st_size}:{stat.st_mtime_ns}" for path, stat in stamps)
    return digest(briefc.__version__, sys.version, files)


def _files_under(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if not entry.is_dir():
            yield entry.path
        elif entry.name != "__pycache__":
            yield from _files_under(entry.path)
