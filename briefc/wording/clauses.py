"""Choose the clauses of a long criterion that are worth reading again on their own.

The network pools over the whole text, so forty concrete words drown one that is a taste word or a
grade. Its mark on that word weakens too, but still stands out.
"""

from collections.abc import Iterator, Sequence

from briefc.wording.fault import Span
from briefc.wording.words import Kind, Word

LONG = 48  # words and punctuation marks; below it, a second reading only added false alarms
# The weakest mark that is followed up, before and past _VERY_LONG. Each reading costs time.
_FAINT, _FAINTEST = 0.03, 0.0002
_VERY_LONG = 64
_MOST = 3
_REACH = 16
# After a comma, these go on to say what the clause before it means.
_GLOSSES = frozenset({"with", "which", "that", "so", "as", "at", "under", "within", "in", "by"})
_DEFINING = frozenset(
    {"means", "meaning", "meant", "defined", "considered", "specifically", "namely", "concretely"}
)


def suspects(words: Sequence[Word], marks: Sequence[float]) -> Iterator[list[Word]]:
    """The clauses around the most strongly marked words."""
    faint = _FAINTEST if len(words) > _VERY_LONG else _FAINT
    marked = [i for i, mark in enumerate(marks) if mark >= faint and words[i].kind is Kind.PROSE]
    for _ in range(_MOST):
        if not marked:
            return
        start, end = _clause(words, max(marked, key=marks.__getitem__))
        marked = [i for i in marked if not start <= i < end]
        yield [words[start]._replace(glued=False), *words[start + 1 : end]]


def is_explained(marked: Sequence[Span], words: Sequence[Word]) -> bool:
    """Whether the criterion defines a term, or comes back to a marked word as a definition does."""
    stems: set[str] = set()
    others = []
    for word in words:
        if any(start <= word.start < end for start, end in marked):
            stems.add(word.text.lower()[:5])
        elif word.kind is not Kind.CODE:
            others.append(word.text.lower())
    return any(word in _DEFINING or (len(word) > 3 and word[:5] in stems) for word in others)


def _clause(words: Sequence[Word], at: int) -> tuple[int, int]:
    first, last = max(0, at - _REACH), min(len(words), at + _REACH)
    start = next((i + 1 for i in reversed(range(first, at)) if _ends_clause(words, i)), first)
    start += start < at and words[start].text.lower() == "and"
    depth = 0
    for end in range(at + 1, last):
        depth += {"(": 1, ")": -1}.get(words[end].text, 0)
        if depth <= 0 and _ends_clause(words, end):
            is_glossed = words[end].text == "," and words[end + 1].text.lower() in _GLOSSES
            if not is_glossed:
                return start, end
    return start, last


def _ends_clause(words: Sequence[Word], at: int) -> bool:
    """A mark with no space after it is inside a name or a number."""
    is_mark = words[at].text in (",", ";", ".") and words[at].kind is Kind.PROSE
    return is_mark and at + 1 < len(words) and not words[at + 1].glued
