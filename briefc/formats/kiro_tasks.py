"""Kiro's tasks.md: numbered checkboxes, their references and their waves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from briefc.brief import Task
from briefc.formats.fields import (
    after_label,
    matches,
)
from briefc.formats.markdown import Document, walk
from briefc.formats.reading import (
    Reading,
    checkboxes,
    is_story,
    lies_in,
    without_checkboxes,
)
from briefc.formats.vocabulary import plain_name
from briefc.text import Text, fold

NUMBER = r"\d{1,6}(?:\.\d{1,6})*"
_TASK = rf"(?:\*\*)?({NUMBER}[a-z]?)(?:\.?\*\*|\.)?\s+"
_REFERENCES = r"(?i)[\W_]*(?:validates\W+)?requirements?\b(?=[:*_]|\s\d)"


def is_task_list(document: Document) -> bool:
    numbers = [
        found[1] for box in checkboxes(document) if (found := re.match(_TASK, fold(box.text)))
    ]
    if not numbers:
        return False
    cited = (lines for task, lines in _citations_by_task(document).items() if task is not None)
    if any(_cited_numbers(line) for lines in cited for line in lines):
        return True
    title = plain_name(document.title or "")
    # OpenSpec numbers its tasks alike, but makes headings of their parents.
    has_parents = any(map(str.isdecimal, numbers)) and not lies_in(document, "openspec")
    is_own = title.startswith("implementation plan") or (has_parents and "tasks" in title.split())
    return (is_own or lies_in(document, ".kiro")) and not is_story(document, "tasks.md")


def read_tasks(reading: Reading, document: Document) -> Iterator[Task]:
    cited = _citations_by_task(document)
    for box in checkboxes(document):
        if not (found := re.match(_TASK, fold(box.text))):
            continue
        body = without_checkboxes(box.children, lambda nested: re.match(_TASK, fold(nested.text)))
        covers = [id for line in cited[box.span.start] for id in _cited_numbers(line)]
        own = Text.joined(line for line in box.lines if not re.match(_REFERENCES, fold(line)))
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
            cited[task] += (line for line in block.lines if re.match(_REFERENCES, fold(line)))
    return cited


def _cited_numbers(line: Text) -> list[Text]:
    """The numbers in `_Requirements: 1.1, 2.3_`, but not in `NFR-2` or in a remark after one."""
    plain = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), fold(line))
    before = r"(?:(?<=[:,;*–])|(?<=\d-)|(?<=requirements)|(?<=requirement)|(?<=\band))"
    listed = rf"(?i){before}\s?\s?({NUMBER})(?=\s?(?:[,;_*–-]|and\b|\s|\.?$))"
    return [line.part(*found.span(1)) for found in re.finditer(listed, plain)]


def read_waves(reading: Reading, document: Document) -> Iterator[list[Text]]:
    """The task numbers of each wave in the dependency graph."""
    section = document.section("task dependency graph")
    for fence in section.blocks if section else ():
        if fence.kind == "fence" and '"waves"' in fence.text:
            reading.take(fence)
            for wave in matches(r"\[([^\[\]{}]*)\]", fence.text, 1):
                yield matches(rf"{NUMBER}[a-z]?", wave)


def in_waves(tasks: Sequence[Task], waves: Sequence[Sequence[Text]]) -> Iterator[Task]:
    """Waves run in order, so a task depends on the wave before its own."""
    known = {task.id for task in tasks}
    real = [ids for wave in waves if (ids := tuple(id for id in wave if id in known))]
    before = {str(id): earlier for earlier, wave in pairwise(real) for id in wave}
    return (task._replace(depends_on=before.get(task.id, ())) for task in tasks)
