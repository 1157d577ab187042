"""Small JSON records in the user's cache folder, a file each, so parallel hooks need no lock."""

import json
import os
import re
from zlib import crc32

from briefc.folders import cache_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_RECORDS = 500
MAX_BYTES = 16 * 1024 * 1024


def checksum(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))


class Shelf:
    """Records of one kind, by key. The oldest go when there are too many."""

    def __init__(self, kind: str, owner: str = "") -> None:
        self._folder = os.path.join(cache_folder(), "hosts", kind)
        self._prefix = f"{_file_name(owner)}."

    def get(self, key: str) -> "dict[str, Any]":
        """The record, or an empty one."""
        return self._read(self._prefix + _file_name(key))

    def records(self) -> "list[dict[str, Any]]":
        """This owner's records, the latest last."""
        mine = [entry for entry in self._entries() if entry.name.startswith(self._prefix)]
        return [record for entry in sorted(mine, key=_age) if (record := self._read(entry.name))]

    def put(self, key: str, record: "dict[str, Any]") -> None:
        if not os.path.isabs(self._folder):  # It would land in the repository.
            raise FileNotFoundError("there is no home folder")
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        path = os.path.join(self._folder, self._prefix + _file_name(key))
        is_new = not os.path.exists(path)
        temporary = os.path.join(self._folder, f"{os.getpid()}.tmp")
        with open(temporary, "w", encoding="ascii") as file:
            file.write(json.dumps(record))
        os.replace(temporary, path)
        if is_new:
            self._prune()

    def remove(self, key: str) -> None:
        self._remove(self._prefix + _file_name(key))

    def _read(self, name: str) -> "dict[str, Any]":
        try:
            with open(os.path.join(self._folder, name), "rb") as file:
                record = json.loads(file.read())
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) else {}

    def _entries(self) -> "list[os.DirEntry[str]]":
        try:
            return list(os.scandir(self._folder))
        except OSError:
            return []

    def _prune(self) -> None:
        size = 0
        for count, entry in enumerate(sorted(self._entries(), key=_age, reverse=True)):
            size += _age(entry)[1]
            if count >= MAX_RECORDS or (count and size > MAX_BYTES):
                self._remove(entry.name)

    def _remove(self, name: str) -> None:
        try:
            os.remove(os.path.join(self._folder, name))
        except OSError:  # Another hook was quicker.
            return


def _file_name(key: str) -> str:
    return f"{re.sub('[^0-9A-Za-z]', '-', key[-60:])}-{checksum(key):08x}"


def _age(entry: "os.DirEntry[str]") -> tuple[int, int]:
    """When a record was written, and its size."""
    try:
        return entry.stat().st_mtime_ns, entry.stat().st_size
    except OSError:  # Another hook has just replaced or removed it.
        return 0, 0
