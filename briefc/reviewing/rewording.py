"""Replacement wording. A blank is `___` and what belongs there: briefc invents no value."""

import re
from collections.abc import Iterable, Sequence

from briefc.fixing.grammar import base_form, is_plural
from briefc.fixing.vocabulary import AUXILIARIES, OPENERS
from briefc.text import prose

GOAL = "**Goal:** ___ (who) can ___ (what is possible once the work is done)."
SIGNAL = "___ (what a user does with the finished work) gives ___ (the outcome that they see)."
CHECK = "___ (a command or an action) gives ___ (the result that passes)."
OBJECTIVE = "**Objective:** ___ (what runs or can be read once this task is done)."

Marks = Sequence[tuple[int, int]]

# By the taste word: what takes its place, and how the sentence ends.
_TASTE = (
    (
        r"fast|quick|slow|snapp|instant|immediate|prompt|speed|rapid|timely|perform|laten|lag",
        "within ___ ms",
        "as timed by `___` (a command)",
    ),
    (
        r"intuiti|eas[yie]|user.friendly|simple|straightforward|usab|obvious|effortless",
        "completed unaided by a first-time user",
        "who is given the task ___ and ___ minutes",
    ),
    (
        r"beautiful|polish|modern|professional|elegant|premium|sleek|attractive|compelling|engaging",
        "picked over ___ (the reference)",
        "by someone who is shown both unlabelled",
    ),
    (r"", "___ (what a judge observes)", "as shown by ___ (a command, a file or an action)"),
)
_PARTIAL = r"(?i)most|large|near|almost|main|part|general|major|rough|substantial|possible|enough"


def misfire(text: str = "") -> str:
    if text:
        return f"**Misfire:** {text}"
    return "**Misfire:** Every criterion could pass while ___; Criterion ___ catches that."


def spliced(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def without_taste(claim: str, marks: Marks) -> str:
    if not marks:
        return with_evidence(claim)
    start, end = marks[0]
    # The specific phrases fit "search is fast", but not "a fast search".
    ends_claim = not claim[end:].strip("*_. ") and " and " not in claim[start:end]
    fitting = (row for row in _TASTE if ends_claim and re.search(row[0], claim[start:end].lower()))
    _, blank, ending = next(fitting, _TASTE[-1])
    return f"{spliced(claim, [(*mark, blank) for mark in marks]).rstrip('. ')}, {ending}."


def without_grade(claim: str, marks: Marks) -> str:
    if marks and all(re.search(_PARTIAL, claim[start:end]) for start, end in marks):
        blank = "___ (all of a named set, or an exact count)"
        return with_evidence(spliced(claim, [(*mark, blank) for mark in marks]))
    return "Shown ___ (the result) and ___ (the reference) unlabelled, a reader picks ours."


def with_evidence(claim: str) -> str:
    return f"{claim.rstrip('. ')}: {CHECK}"


def as_claims(claim: str, marks: Marks) -> str:
    """A line for each claim, with the first one's condition and, if it lacks one, its subject."""
    if len(marks) < 2:
        return "\n".join(f"- [ ] ___ (the {nth} claim)" for nth in ("first", "second", "third"))
    starts = [0, *(start for start, _ in marks[1:])]
    pieces = [claim[a:b] for a, b in zip(starts, [*starts[1:], len(claim)], strict=True)]
    first, *later = (re.sub(r"(?:[\s,;.]|\band\b){1,9}$", "", piece) for piece in pieces)
    conditional = claim.lower().split()[0] in OPENERS and "," in prose(first)
    condition = first[: prose(first).index(",") + 1] + " " if conditional else ""
    words = first[len(condition) :].split()
    verb = next((at for at, word in enumerate(words[:6]) if at and _is_verb(word)), 0)
    subject = " ".join(words[:verb]) or "___"
    lines = [first]
    for piece in filter(None, later):
        opening = piece.split()
        lacks_subject = _is_verb(opening[0]) and not AUXILIARIES.intersection(opening[1:2])
        lines.append(condition + (f"{subject} {piece}" if lacks_subject else piece))
    capitalised = (re.sub(r"^(?:the|an?|each|every|all|no)\b", _title, line) for line in lines)
    return "\n".join(f"- [ ] {line}." for line in capitalised)


def _title(word: re.Match[str]) -> str:
    return word[0].title()


def _is_verb(word: str) -> bool:
    return word in AUXILIARIES or (is_plural(word) and base_form(word) is not None)
