"""Kiro's tasks.md: numbered checkboxes, their references and their waves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from briefc.brief import Task
from briefc.formats.fields import after_label, matches
from briefc.formats.markdown import Document, walk
from briefc.formats.reading import (
    Reading,
    checkboxes,
    file_name,
    is_story,
    lies_in,
    without_checkboxes,
)
from briefc.formats.vocabulary import plain_name
from briefc.text import Text, fold

NUMBER = r"\d{1,6}(?:\.\d{1,6})*"
_TASK = rf"(?:\*\*)?({NUMBER}[a-z]?)(?:[.:)]?\*\*|[.:)])?\s+"
# On a line of its own, or in italics at the end of another.
_REFERENCES = (
    r"(?i)^[\W_]*(?:validates\W+)?requirements?\b(?=[:*_]|\s\d)|(?<=\s)_requirements?:(?=.*_$)"
)


def is_task_list(document: Document) -> bool:
    numbers = [
        found[1] for box in checkboxes(document) if (found := re.match(_TASK, fold(box.text)))
    ]
    if not numbers:
        return False
    by_task = (lines for task, lines in _citations_by_task(document).items() if task is not None)
    cited = [line for lines in by_task for line in lines if _cited_numbers(line)]
    if any(line[0] in "_*" for line in cited) or lies_in(document, ".kiro"):
        return bool(cited) or not is_story(document, "tasks.md")
    title = plain_name(document.title or "")
    # OpenSpec numbers its tasks alike, but makes headings of their parents.
    parents = sum(map(str.isdecimal, numbers))
    is_grouped = any(re.match(r"\d+\. ", section.heading.text) for section in document.sections)
    if lies_in(document, "openspec") or is_story(document, "tasks.md"):
        return False
    if title.startswith("implementation plan"):
        return bool(cited or parents or not is_grouped)
    is_outline = parents < len(numbers) or file_name(document) == "tasks.md"
    return bool(cited or (parents and is_outline and "tasks" in title.split()))


def read_tasks(reading: Reading, document: Document) -> Iterator[Task]:
    cited = _citations_by_task(document)
    for box in checkboxes(document):
        if not (found := re.match(_TASK, fold(box.text))):
            continue
        body = without_checkboxes(box.children, lambda nested: re.match(_TASK, fold(nested.text)))
        covers = [id for line in cited[box.span.start] for id in _cited_numbers(line)]
        own = Text.joined(filter(None, (_split_references(line)[0] for line in box.lines)))
        title = after_label(own, found) if own[found.end() :] else own
        task = reading.task(box, title, body, box.text.part(*found.span(1)))
        is_optional = re.match(r"\S+\s+\[.?\]\\?\*", fold(box.span.written[:40]))
        yield task._replace(covers=tuple(covers), tags=("optional",) if is_optional else ())


def _citations_by_task(document: Document) -> dict[int | None, list[Text]]:
    """A line of references belongs to the task above it, however it is indented."""
    cited: dict[int | None, list[Text]] = defaultdict(list)
    task = None
    for block in walk(document.blocks):
        if block.level or (block.box is not None and re.match(_TASK, fold(block.text))):
            task = None if block.level else block.span.start
        if block.kind in ("item", "paragraph"):
            cited[task] += filter(None, (_split_references(line)[1] for line in block.lines))
    return cited


def _split_references(line: Text) -> tuple[Text, Text]:
    found = re.search(_REFERENCES, fold(line))
    start = found.start() if found else len(line)
    return line.part(0, start).trimmed(), line.part(start)


def _cited_numbers(line: Text) -> list[str]:
    """The numbers in `_Requirements: 1.1, 2.3_`, but not in `NFR-2` or in a remark after one."""
    plain = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), fold(line))
    before = r"(?:(?<=[:,;*–])|(?<=\d-)|(?<=requirements)|(?<=requirement)|(?<=\band))"
    listed = rf"(?i){before}\s?\s?({NUMBER})(?=\s?(?:[,;_*–-]|and\b|\s|\.?$))"
    numbers: list[str] = [line.part(*found.span(1)) for found in re.finditer(listed, plain)]
    for group, first, last in re.findall(r"\b(\d+\.)(\d\d?) ?[–-] ?\1(\d\d?)(?!\d)", plain):
        if (end := group + last) in numbers:
            place = numbers.index(end)
            numbers[place:place] = (f"{group}{n}" for n in range(int(first) + 1, int(last)))
    return numbers


def read_waves(reading: Reading, document: Document) -> Iterator[list[Text]]:
    """The task numbers of each wave in the dependency graph."""
    section = document.section("task dependency graph")
    for fence in section.blocks if section else ():
        if fence.kind == "fence" and '"waves"' in fence.text:
            reading.take(fence)
            # A wave is a bare array, or an object in which `tasks` need not be the only one.
            key = r'"tasks"\s*:\s*' if '"tasks"' in fence.text else ""
            for wave in matches(key + r"\[([^\[\]{}]*)\]", fence.text, 1):
                yield matches(rf"{NUMBER}[a-z]?", wave)


def in_waves(tasks: Sequence[Task], waves: Sequence[Sequence[Text]]) -> Iterator[Task]:
    """Waves run in order, so a task depends on the wave before its own."""
    known = {task.id for task in tasks}
    real = [ids for wave in waves if (ids := tuple(id for id in wave if id in known))]
    before = {str(id): earlier for earlier, wave in pairwise(real) for id in wave}
    return (task._replace(depends_on=before.get(task.id, ())) for task in tasks)
