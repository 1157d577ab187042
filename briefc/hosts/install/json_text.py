"""Add to and remove from valid JSON text, leaving every other byte as it was."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

Route = Sequence[str | int]  # the keys and indexes that lead to a value
_SKIPPED = re.compile(r"[\s\ufeff:,]*")
_DECODER = json.JSONDecoder()


class _Entry(NamedTuple):
    name: str | int
    start: int  # of its key, in an object
    value: int
    end: int


def appended(text: str, route: Route, value: object, key: str | None = None) -> str:
    """`text` with `value` last in the array at `route`, or under `key` in the object there."""
    opening = _find(text, route)
    entries, closing = _entries(text, opening)
    newline = "\r\n" if "\r\n" in text else "\n"
    indents = re.findall(r"(?m)^[ \t]+(?=\S)", text)
    unit = min(indents, key=len, default="  ")
    label = "" if key is None else f"{json.dumps(key)}: "

    def laid_out(margin: str) -> str:
        lines = (label + json.dumps(value, indent=unit)).split("\n")
        return "".join(newline + margin + line for line in lines)

    if entries:
        last = entries[-1]
        on_own_line = "\n" in text[len(text[: last.start].rstrip()) : last.start]
        added = (
            laid_out(_margin(text, last.start)) if on_own_line else f" {label}{json.dumps(value)}"
        )
        return f"{text[: last.end]},{added}{text[last.end :]}"
    margin = _margin(text, opening)
    return text[: opening + 1] + laid_out(margin + unit) + newline + margin + text[closing:]


def removed(text: str, route: Route) -> str:
    """`text` without the value at `route`."""
    opening = _find(text, route[:-1])
    entries, closing = _entries(text, opening)
    n = _position(entries, route[-1])
    if len(entries) == 1:
        return text[: opening + 1] + text[closing:]
    if n == 0:
        return text[: entries[0].start] + text[entries[1].start :]
    return text[: entries[n - 1].end] + text[entries[n].end :]


def _find(text: str, route: Route) -> int:
    offset = _next(text, 0)
    for name in route:
        entries, _ = _entries(text, offset)
        offset = entries[_position(entries, name)].value
    return offset


def _position(entries: list[_Entry], name: str | int) -> int:
    """Of a repeated key, the last is the one that counts."""
    return max(n for n, entry in enumerate(entries) if entry.name == name)


def _entries(text: str, opening: int) -> tuple[list[_Entry], int]:
    """What the array or object that opens here holds, and where it closes."""
    entries: list[_Entry] = []
    start = _next(text, opening + 1)
    while text[start] not in "]}":
        name: str | int = len(entries)
        value = start
        if text[opening] == "{":
            name, key_end = _DECODER.raw_decode(text, start)
            value = _next(text, key_end)
        entries.append(_Entry(name, start, value, _DECODER.raw_decode(text, value)[1]))
        start = _next(text, entries[-1].end)
    return entries, start


def _next(text: str, offset: int) -> int:
    skipped = _SKIPPED.match(text, offset)
    return skipped.end() if skipped else offset


def _margin(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]
