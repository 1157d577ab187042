"""Lines that briefc reads but Pilot's stricter parser would miss or refuse."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from briefc.brief import Brief, Criterion, Task
from briefc.findings import Edit, Problem
from briefc.formats.buildout.header import KEYS, STATUSES, word
from briefc.formats.buildout.sections import TaskSection
from briefc.formats.markdown import Block, Document, split_label, walk
from briefc.formats.vocabulary import plain_name
from briefc.runs.progress import checklist
from briefc.text import Span, Text

_HEADINGS = (
    "Summary",
    "Acceptance Criteria",
    "Criteria",
    "Out of Scope",
    "Progress Tracking",
    "Progress",
    "Implementation Tasks",
    "Round Log",
    "Changed Files",
    "Not Verified",
    "Verification Record",
)
_VALUES = {
    "Status": STATUSES,
    "Approved": ("Yes", "No"),
    "Worktree": ("Yes", "No"),
    "Type": ("Build",),
}
# Why a line is not `- [ ] Noun N: text`; the first that matches is told.
_ENTRY_FAULTS = (
    (r"[ \t>]", "it does not start in the first column"),
    (r"(?!- )", "its bullet is not a hyphen and one space"),
    (r"(?!- \[[ x]\] )", "its checkbox is not `[ ]` or `[x]` between single spaces"),
    (r".{6}(?!NOUN [0-9])", "its label is not a plain `NOUN N:`"),
    (r".{6}NOUN [0-9]+[a-z.]+[0-9]*:", "its number is not digits alone"),
    (r".{6}NOUN [0-9]+(?![0-9:])", "its number is not followed at once by a colon"),
    (r"(?!.{6}NOUN [0-9]+: \S)", "the colon is not followed by one space and its text"),
)
_WRAPPED = "it reads only the first line"


class _Miss(NamedTuple):
    span: Span  # whole lines
    message: str
    line: str  # what to write there instead
    safe: bool = True  # so far as its author can tell; `_problem` checks that no word is lost
    criterion: Criterion | None = None
    advice: str = ""


def check(brief: Brief, document: Document, sections: list[TaskSection]) -> Iterator[Problem]:
    if "\r" in brief.source.raw:
        message = "Pilot refuses a file with CRLF line endings"
        help = "Save it with LF line endings. In `.gitattributes`, `*.md eol=lf` keeps them so."
        yield Problem("pilot-grammar", "warning", brief.top, message, help)
    for miss in (
        *_header(brief, document),
        *_headings(brief, document),
        *_goal(brief),
        *_entries(brief, document),
        *_task_sections(sections),
    ):
        yield _problem(miss, brief.run.locked)


def _problem(miss: _Miss, locked: bool) -> Problem:
    def words(text: str) -> Counter[str]:
        unmarked = re.sub(r"^\s*\d+[.)]|\[ ?x ?\]", "", text.lower())
        return Counter(re.findall(r"[^\W\d_]+|\d+", unmarked))

    written = miss.span.written
    comments = re.findall(r"<!--.{0,500}?-->", written)
    line = " ".join([miss.line, *comments])
    whole = written.count("<!") == written.count("-->") == len(comments)
    fixable = miss.safe and whole and not locked and not words(written) - words(line)
    ticks = "``" if "`" in miss.line else "`"
    return Problem(
        "pilot-grammar",
        "warning",
        miss.span,
        miss.message,
        miss.advice
        or f"Write, on one line: {ticks}{miss.line}{' ' * miss.line.endswith('`')}{ticks}",
        miss.criterion,
        edits=(Edit(miss.span, line),) if fixable else (),
    )


def _lines_of(first: Span, last: Span | None = None) -> Span:
    source = first.source
    end = source.line(source.position((last or first).end)[0]).end
    return source.line(first.line)._replace(end=end)


def _header(brief: Brief, document: Document) -> Iterator[_Miss]:
    first_section = next((s.heading.span for s in document.sections if s.heading.level == 2), None)
    for key, value in brief.header:
        allowed = {name.lower(): name for name in _VALUES.get(key, ())}
        exact = allowed.get(word(value)) if allowed else word(value) if key == "Rounds" else value
        if key not in KEYS or not exact or (key == "Rounds" and not exact.isdecimal()):
            continue  # missing-header and unknown-status say it.
        span, line = _lines_of(value.span()), f"{key}: {exact}"
        if document.front_matter and span.start < document.front_matter.end:
            advice = f"Write `{line}` as a plain line under the title."
            yield _Miss(span, f"Pilot takes no `{key}:` in front matter", line, False, None, advice)
        elif first_section and span.start > first_section.start:
            advice = f"Move `{line}` above the first `##` heading."
            yield _Miss(span, f"Pilot does not look for `{key}:` here", line, False, None, advice)
        elif span.written.rstrip(" \t") != line:
            same = value.strip("*_`\"'").lower() == exact.lower() and "<!--" not in span.written
            yield _Miss(span, f"Pilot reads only a plain `{line}`", line, same)


def _headings(brief: Brief, document: Document) -> Iterator[_Miss]:
    known = {name.lower(): name for name in _HEADINGS}
    seen: set[str] = set()
    for heading, _ in sorted(document.sections, key=lambda section: section.heading.level != 2):
        name = known.get(plain_name(heading.text))
        if not name and heading.span == brief.criteria_heading:
            name = "Acceptance Criteria"
        # A deeper heading with a short name, such as "Summary", may be anybody's.
        if name and name not in seen and (heading.level == 2 or " " in name):
            seen.add(name)
            span = _lines_of(heading.span)
            if span.written != f"## {name}":
                message = f"Pilot finds this section only as exactly `## {name}`"
                yield _Miss(span, message, f"## {name}", heading.level == 2)


def _goal(brief: Brief) -> Iterator[_Miss]:
    if goal := brief.goal:
        span = _lines_of(goal.span())
        opening = goal.source.text[span.start : goal.span().start]
        line = f"**Goal:** {' '.join(goal.splitlines())}"
        safe = opening.strip("*_: \t\xa0").lower() == "goal" and "\n" not in goal
        if not opening.startswith("**Goal:**"):
            yield _Miss(span, "Pilot finds the goal only after `**Goal:**`", line, safe)
        elif "\n" in span.written:
            yield _Miss(span, f"Pilot would cut the goal short: {_WRAPPED}", line, safe)


def _entries(brief: Brief, document: Document) -> Iterator[_Miss]:
    blocks = {block.span: block for block in walk(document.blocks)}
    top_level = {block.span for block in document.blocks}
    groups: tuple[tuple[str, list[Criterion | Task]], ...] = (
        ("Criterion", list(brief.criteria)),
        ("Task", list(checklist(brief))),
    )
    for noun, entries in groups:
        ids = Counter(entry.id for entry in entries)
        for position, entry in enumerate(entries, 1):
            text = entry.text if isinstance(entry, Criterion) else entry.title
            block = blocks.get(entry.span)
            span = _lines_of(entry.span._replace(end=entry.span.start), _own_end(block, text))
            faults = (
                w for p, w in _ENTRY_FAULTS if re.match(p.replace("NOUN", noun), span.written)
            )
            if fault := next(faults, ""):
                message = f"Pilot would miss {noun} {entry.id}: {fault.replace('NOUN', noun)}"
            elif "\n" in span.written:
                message = f"Pilot would cut {noun} {entry.id} short: {_WRAPPED}"
            else:
                continue
            has_number = bool(re.fullmatch("[0-9]+", entry.id))
            box = "x" if entry.done else " "
            line = f"- [{box}] {noun} {entry.id if has_number else position}: {_marks(entry)}{text}"
            # A new number would strand the text that refers to the old one.
            safe = has_number and ids[entry.id] == 1 and entry.span in top_level
            safe = safe and bool(block and (block.ticked or block.box in (" ", None)))
            criterion = entry if isinstance(entry, Criterion) else None
            yield _Miss(span, message, line, safe and ">" not in span.written[:4], criterion)


def _own_end(block: Block | None, text: Text) -> Span:
    return block.lines[-1].span() if block and block.lines else text.span()


def _marks(entry: Criterion | Task) -> str:
    if isinstance(entry, Task):
        return ""
    asides = [f"[{a}] " if a.lower().startswith("misfire") else f"({a}) " for a in entry.asides]
    return "(oracle) " * entry.oracle + "".join(asides)


def _task_sections(sections: list[TaskSection]) -> Iterator[_Miss]:
    in_order = True
    for number, (task, heading, body) in enumerate(sections, 1):
        span, line = _lines_of(heading.span), f"### Task {task.id}: {task.title}"
        if not re.match(r"### Task [0-9a-z.]+: \S", span.written):
            message = f"Pilot would miss the heading of Task {task.id}"
            yield _Miss(span, message, line, heading.level == 3 and bool(task.title))
        if in_order and task.id != str(number):
            in_order = False
            message = f"Pilot wants task headings numbered from 1, in order, so Task {number} here"
            advice = "Reorder or renumber the tasks, here and in Progress Tracking."
            yield _Miss(span, message, line, False, None, advice)
        if not any("**Objective:**" in block.span.written for block in body):
            yield _objective(task, span, body)


def _objective(task: Task, heading: Span, body: list[Block]) -> _Miss:
    message = f"Pilot finds the objective of Task {task.id} only after `**Objective:**`"
    for block in body:
        label, value = split_label(block.lines[0]) if block.lines else ("", None)
        if label.lower().startswith("objective") and value:
            line = f"**Objective:** {value}"
            return _Miss(_lines_of(value.span()), message, line, block.kind == "paragraph")
    advice = "Under the heading, write `**Objective:**` and one or two sentences."
    return _Miss(heading, message, "", False, None, advice)
