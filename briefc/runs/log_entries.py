"""A run's log, which is Markdown, as the entries that were added to it one by one."""

import re
from typing import NamedTuple

from briefc.text import fold

_OPENING = re.compile(
    r"(?i)(?P<marker>#{1,6} +|(?:[-*+•–—]|\d{1,4}[.)])[ \t]+)"
    r"|[*_]*(?:round \d{1,4}\b[^:.]{0,40}|blocked|unachievable)[*_]*[:：]"
)
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")


class Entry(NamedTuple):
    start: int  # of `text` in the log
    text: str  # without its bullet, and with what is nested in it; fenced code is blanked
    is_heading: bool = False


def entries_in(log: str | None) -> list[Entry]:
    """Each top-level bullet, paragraph and heading, in the order written."""
    groups: list[tuple[int, bool, list[str]]] = []
    start, fence, ended = 0, "", True
    for line in fold(log or "").split("\n"):
        content = line.lstrip()
        opening = _OPENING.match(content) if len(line) - len(content) < 2 else None
        if fence or (edge := _FENCE.match(content)):
            fence = ("" if content.startswith(fence) else fence) if fence or not edge else edge[0]
            shown = " " * len(line)
        elif content and (opening or not groups or (ended and content == line)):
            marker = len(line) - len(content) + len((opening and opening["marker"]) or "")
            groups.append((start + marker, content.startswith("#"), []))
            shown = line[marker:]
        else:
            shown = line
        if groups:
            groups[-1][2].append(shown)
        ended = not content or content.startswith("#")
        start += len(line) + 1
    found = (Entry(at, "\n".join(lines).rstrip(), heading) for at, heading, lines in groups)
    return [entry for entry in found if entry.text.strip("-*_ ")]
