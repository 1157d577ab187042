"""Apply edits to a file as it was saved: its byte order mark and each line's ending stay."""

import os
import re
from collections.abc import Iterable

from briefc.findings import Edit
from briefc.text import Source


def edited(source: Source, edits: Iterable[Edit]) -> Source:
    """`source` with the edits, which must not overlap. A new line ends like the one it is in."""
    raw = source.raw
    endings = list(re.finditer(r"\r\n?|\n", raw))
    starts = [int(raw.startswith("\ufeff")), *(ending.end() for ending in endings)]

    def in_raw(offset: int) -> int:
        line, column = source.position(offset)
        return starts[line - 1] + column - 1

    pieces, position = [], 0
    for span, replacement in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        ending = endings[min(span.line, len(endings)) - 1][0] if endings else "\n"
        pieces += [raw[position : in_raw(span.start)], replacement.replace("\n", ending)]
        position = in_raw(span.end)
    return Source(source.path, "".join([*pieces, raw[position:]]))


def compatible(fixes: Iterable[tuple[Edit, ...]]) -> list[tuple[Edit, ...]]:
    """The fixes that touch no earlier one. The others get their turn on the next pass."""
    chosen, taken = [], set[int]()
    for edits in fixes:
        touched = {at for span, _ in edits for at in range(span.start, span.end + 1)}
        if taken.isdisjoint(touched) and any(span.written != new for span, new in edits):
            chosen.append(edits)
            taken |= touched
    return chosen


def unified_diff(before: Source, after: Source) -> str:
    """A patch that `git apply` and `patch -p1` take."""
    from difflib import unified_diff

    old, new = (re.findall(r"[^\n]*\n|[^\n]+", source.raw) for source in (before, after))
    # A tab marks the end of a name that has spaces.
    name = _patched_name(before.path)
    name += "\t" * (" " in name)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in unified_diff(old, new, f"a/{name}", f"b/{name}")
    )


def _patched_name(path: str) -> str:
    """A patch names the file behind a link, from the current folder where it lies below that."""
    real, here = os.path.realpath(path), os.path.join(os.path.realpath("."), "")
    name = real.removeprefix(here) if real.startswith(here) else path
    return name.replace(os.sep, "/").removeprefix("./").lstrip("/")
