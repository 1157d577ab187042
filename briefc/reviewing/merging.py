"""Add an agent's issues to briefc's own, but for those that quote text which is not there."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from briefc.reviewing.issues import SEVERITIES, Issue
from briefc.text import Source, Span, fold

# The first kind of mark that a description uses is the one that it quotes with.
_QUOTATIONS = (
    r'"([^"]+)"|«([^«»]+)»',
    r"(?<!\w)'(.{1,2000}?)'(?!\w)",
    r"`([^`]+)`",
    r"(?m)^> (.+)",
)
_WORD = r"[^\W_]+|[<>=≤≥%]"


class _Searchable:
    """A file's words, so that a quotation is found however it was wrapped or marked up."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._words = list(re.finditer(_WORD, source.text))
        folded = [word[0].casefold() for word in self._words]
        self._joined = " ".join(folded)
        self._starts = list(accumulate((len(word) + 1 for word in folded), initial=0))

    def find(self, quotation: str) -> Span | None:
        wanted = " ".join(re.findall(_WORD, quotation)).casefold()
        # "Under 20" is not in "under 200"; scripts without spaces have no such edges.
        pattern = rf"(?<![a-z0-9]){re.escape(wanted)}(?![a-z0-9])"
        if not wanted or not (found := re.search(pattern, self._joined)):
            return None
        return Span(
            self._source, *self._words[bisect_right(self._starts, found.start()) - 1].span()
        )


def merged(
    own: Sequence[Issue], offered: Sequence[Issue], sources: Sequence[Source]
) -> tuple[list[Issue], int]:
    """All the issues, and how many of those offered were dropped."""
    files = [_Searchable(source) for source in sources]
    issues, dropped = list(own), 0
    for issue in offered:
        spans = [
            next(filter(None, (file.find(piece) for file in files)), None)
            for piece in _quoted(issue.description)
        ]
        if None in spans:
            dropped += 1
            continue
        located = issue._replace(span=spans[0] if spans else None)
        twin = next((n for n, other in enumerate(issues) if _same(other, located)), None)
        if twin is None:
            issues.append(located)
        elif SEVERITIES.index(located.severity) < SEVERITIES.index(issues[twin].severity):
            issues[twin] = located
    return issues, dropped


def _quoted(description: str) -> list[str]:
    """The longest quotation, in pieces where it leaves words out. Shorter ones may be new words."""
    for pattern in _QUOTATIONS:
        if found := [
            match[match.lastindex or 0] for match in re.finditer(pattern, fold(description))
        ]:
            pieces = re.split(r"\.\.\.|…", max(found, key=len))
            return [piece for piece in pieces if re.search(_WORD, piece)]
    return []


def _same(one: Issue, other: Issue) -> bool:
    """A criterion has each fault once; the goal may be uncovered in several ways."""
    if one.category != other.category:
        return False
    if one.category.startswith("criterion_") and one.span and other.span:
        return one.span.source is other.span.source and one.span.line == other.span.line
    return one.description == other.description
