"""The changes that an install or an uninstall makes, to show or to carry out."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import unified_diff
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple, Protocol

from briefc.errors import FileError, os_cause
from briefc.hosts.store import Shelf, checksum
from briefc.sources import read_source
from briefc.writing import write_file


class Managed(Protocol):
    """A file that briefc has a part in. `None` stands for no file."""

    path: str

    def with_briefc(self, text: str | None) -> str: ...

    def without_briefc(self, text: str) -> str | None: ...

    def remarks(self, text: str) -> Iterable[str]:
        """What the user should know about a file that holds `text` and was left so."""


class Setup(NamedTuple):
    name: str
    root: str  # folders that an uninstall empties are removed, if they are inside this one
    files: tuple[Managed, ...]
    steps: tuple[str, ...]  # what an install leaves to the user


class Change(NamedTuple):
    path: str
    before: str | None
    after: str | None
    receipt: dict[str, Any] | None = None  # see `_receipt`; empty to forget an earlier one


class Plan(NamedTuple):
    root: str
    changes: tuple[Change, ...]
    remarks: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()

    def diff(self) -> str:
        return "".join(line for change in self.changes for line in _diff(change))

    def apply(self) -> Iterator[Change]:
        """Carry out each change, and yield it once it is made."""
        for change in self.changes:
            if change.after is None:
                _delete(change.path, self.root)
            else:
                write_file(change.path, change.after, overwrite=change.before is not None)
            if change.receipt:
                with suppress(OSError):  # It only spares an empty list or object.
                    Shelf("receipts").put(os.path.realpath(change.path), change.receipt)
            elif change.receipt is not None:
                Shelf("receipts").remove(os.path.realpath(change.path))
            yield change


def adding(setup: Setup) -> Plan:
    changes, remarks = [], list[str]()
    for file in setup.files:
        before = content(file.path)
        after = file.with_briefc(before)
        remarks += file.remarks(after)
        if after != before:
            changes.append(Change(file.path, before, after, _receipt(file, before, after)))
    return Plan(setup.root, tuple(changes), tuple(remarks), setup.steps)


def removing(setup: Setup) -> Plan:
    changes, remarks = [], list[str]()
    for file in setup.files:
        if (before := content(file.path)) is None:
            continue
        if (after := file.without_briefc(before)) == before:
            remarks += file.remarks(before)
            continue
        receipt, bare = Shelf("receipts").get(os.path.realpath(file.path)), after or ""
        if receipt.get("checksum") == checksum(bare):
            after = bare[: receipt["start"]] + receipt["text"] + bare[receipt["end"] :]
        changes.append(Change(file.path, before, after, {}))
    return Plan(setup.root, tuple(changes), tuple(remarks))


def content(path: str) -> str | None:
    return read_source(path).raw if os.path.lexists(path) else None


def _receipt(file: Managed, before: str | None, after: str) -> dict[str, Any] | None:
    """What removing briefc again would take along, such as an empty list that was there first."""
    if before is not None and file.without_briefc(before) != before:
        return None  # An earlier install saw the file as the user left it.
    removed = file.without_briefc(after)
    if before is None or removed == before:
        return {}
    bare = removed or ""
    start = _shared_start(before, bare)
    tail = _shared_start(before[start:][::-1], bare[start:][::-1])
    text = before[start : len(before) - tail]
    return {"checksum": checksum(bare), "start": start, "end": len(bare) - tail, "text": text}


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _diff(change: Change) -> Iterator[str]:
    sides = change.before, change.after
    old, new = ((text or "").splitlines() for text in sides)
    old_name, new_name = (os.devnull if text is None else change.path for text in sides)
    return (f"{line}\n" for line in unified_diff(old, new, old_name, new_name, lineterm=""))


def _delete(path: str, root: str) -> None:
    try:
        os.remove(path)
    except OSError as error:
        raise FileError(path, f"cannot be removed: {os_cause(error)}") from error
    folder, inside = os.path.abspath(path), os.path.join(os.path.abspath(root), "")
    with suppress(OSError):  # A folder that holds anything else stays.
        while (folder := os.path.dirname(folder)).startswith(inside):
            os.rmdir(folder)
