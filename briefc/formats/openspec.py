"""OpenSpec: a change's proposal, delta specs and tasks, or a living spec."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from briefc.brief import Brief, Task
from briefc.findings import Problem
from briefc.formats import Parsed, profiles
from briefc.formats.fields import after_label
from briefc.formats.markdown import Document
from briefc.formats.openspec_specs import is_spec, read_scenarios, spec_gates
from briefc.formats.reading import (
    Reading,
    checkboxes,
    file_name,
    is_markdown,
    is_story,
    lies_in,
    titled,
    without_checkboxes,
)
from briefc.text import fold

_NUMBER = r"\**(\d{1,6}(?:\.\d+)+[a-z]?|\d{1,6}(?=\.\**\s))\.?\**\s+"


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    if not any(map(_is_openspec, documents)):
        return None
    reading = Reading(documents)
    lists = [each for each in reading.documents if file_name(each) == "tasks.md" or _is_tasks(each)]
    brief = read_change(reading, "openspec", documents)._replace(
        criteria=tuple(read_scenarios(reading)),
        tasks=tuple(task for document in lists for task in _tasks(reading, document)),
    )
    # Requirements may share a scenario, and OpenSpec does not mind.
    rules = profiles.WORKFLOW - {"duplicate-criterion"}
    return Parsed(reading.finish(brief), documents, rules, partial(_gates, lists))


def read_change(reading: Reading, format: str, documents: Sequence[Document]) -> Brief:
    """What a proposal says of a change."""
    first = documents[0]
    has_name = is_markdown(first) and not _is_tasks(first) and file_name(first) != "tasks.md"
    title = titled(first, "change|proposal|change proposal") or first.title if has_name else None
    return Brief(format, first.source, title=title, goal=reading.opening("why", "purpose") or title)


def _is_openspec(document: Document) -> bool:
    if not is_markdown(document):
        return file_name(document) == ".openspec.yaml"
    if document.section("why") and document.section("what changes"):
        return not is_story(document, "proposal.md")
    return is_spec(document) or _is_tasks(document)


def _is_tasks(document: Document) -> bool:
    boxes = checkboxes(document)
    if not boxes or is_story(document, "tasks.md"):
        return False
    # Underlined, a group's heading is a numbered item to Markdown.
    grouped = any(
        re.match(r"\d+\.\s", fold(block.text)) if block.level else block.bullet[:1].isdecimal()
        for block in document.blocks
        if block.box is None
    )
    numbered = sum(bool(re.match(r"\**\d+\.\d", box.text)) for box in boxes) * 2 > len(boxes)
    if file_name(document) == "tasks.md":
        return numbered or grouped or lies_in(document, "openspec")
    is_about_tasks = any(re.search("task|implementation|phase", s.name) for s in document.sections)
    return numbered and (grouped or is_about_tasks)


def _tasks(reading: Reading, document: Document) -> Iterator[Task]:
    for position, box in enumerate(checkboxes(document), 1):
        found = re.match(_NUMBER, fold(box.text))
        id = box.text.part(*found.span(1)) if found else str(position)
        title = after_label(box.text, found) if found else box.text
        yield reading.task(box, title, without_checkboxes(box.children, lambda nested: True), id)


def _gates(lists: Sequence[Document], parsed: Parsed) -> Iterator[Problem]:
    yield from spec_gates(parsed)
    for document in lists:
        group = None
        for block in document.blocks:
            found = re.match(r"(\d+)\.(\d+)?", block.text)
            if block.level == 2:
                group = found[1] if found and not found[2] else None
            elif block.box is not None and found and found[2] and group not in (None, found[1]):
                message = f"Task {found[0]} stands in group {group}"
                help = f"Number it {group}.N, or move it under `## {found[1]}.`."
                span = block.text.span(*found.span())
                yield Problem("misnumbered-task", "warning", span, message, help)
