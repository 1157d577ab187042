"""OpenSpec's spec.md: requirements, their scenarios, and what its validator asks of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from briefc.brief import Brief, Criterion, Requirement
from briefc.findings import Problem
from briefc.formats import Parsed
from briefc.formats.markdown import Block, Document, Section, split_label
from briefc.formats.reading import (
    Reading,
    file_name,
    is_markdown,
    is_story,
    items,
)
from briefc.text import Text, fold

_OPERATIONS = ("added", "modified", "removed", "renamed")


class Entry(NamedTuple):
    """A requirement as a spec has it."""

    heading: Block
    name: str
    operation: str | None  # None in a living spec
    statement: Text | None
    scenarios: list[Section]


def read_scenarios(reading: Reading) -> Iterator[Criterion]:
    """A criterion for each scenario: its steps as one text, and the rest as details."""
    position = 0
    for document in filter(is_spec, reading.documents):
        for entry in _entries(document):
            for section in entry.scenarios:
                position += 1
                criterion = _scenario(reading, section, position)
                yield criterion._replace(requirement=Requirement(entry.name, entry.statement))


def _scenario(reading: Reading, section: Section, position: int) -> Criterion:
    reading.take(section.heading, *section.blocks)
    label, name = split_label(section.heading.text)
    name = (
        name if name is not None and label.lower().startswith("scenario") else section.heading.text
    )
    steps = items(section.blocks) or [b for b in section.blocks if b.kind == "paragraph"]
    step_starts = {step.span.start for step in steps}
    below = [c for b in section.blocks for c in (b.children if b.span[1] in step_starts else [b])]
    passages = [text for block in below if (text := reading.passage([block]))]
    span = section.heading.span._replace(end=(section.heading, *section.blocks)[-1].span.end)
    lines = tuple(line for step in steps for line in step.lines) or (name,)
    read = reading.criteria([Block("item", span, lines)], position - 1)
    return (read[0] if read else Criterion(str(position), name, span))._replace(
        details=Text.joined(passages, "\n") if passages else None,
        name=None if re.fullmatch(r"(?i)criterion \S+", name) else str(name),
        scenario=True,
    )


def is_spec(document: Document) -> bool:
    if any(_operation(section) for section in document.sections):
        return True
    entries = [entry for entry in _entries(document) if entry.name]
    names = (scenario.name for entry in entries for scenario in entry.scenarios)
    return any(n.startswith("scenario") for n in names) or bool(entries and not is_story(document))


def _operation(section: Section) -> str | None:
    first, _, rest = section.name.partition(" ")
    return first if first in _OPERATIONS and rest == "requirements" else None


def _entries(document: Document) -> Iterator[Entry]:
    operation, entry = None, None
    for section in document.sections:
        level = section.heading.level
        label, name = split_label(section.heading.text)
        if level <= 3 and entry:
            yield entry
            entry = None
        if level <= 2:
            operation = _operation(section)
        elif level == 3 and label.lower() == "requirement":
            own = next((n for n, b in enumerate(section.blocks) if b.level), len(section.blocks))
            statement = document.passage(section.blocks[:own])
            entry = Entry(section.heading, str(name), operation, statement, [])
        elif level == 4:
            entry = entry or Entry(section.heading, "", operation, None, [])
            entry.scenarios.append(section)
    if entry:
        yield entry


def spec_gates(parsed: Parsed) -> Iterator[Problem]:
    """What `openspec validate --strict` refuses in a change's specs."""
    in_change = len(parsed.documents) > 1
    documents = [each for each in parsed.documents if each.source.path not in parsed.unread]
    markdown = [document for document in documents if is_markdown(document)]
    specs = [d for d in markdown if is_spec(d) or (in_change and file_name(d) == "spec.md")]
    skips = any(re.search(r"(?m)^skip_specs:\s*true", d.visible) for d in documents)
    proposal = next((d for d in documents if file_name(d) == "proposal.md"), None)
    help = (
        "Put `### Requirement: NAME` under `## ADDED Requirements` in `specs/CAPABILITY/spec.md`."
    )
    if in_change and proposal and skips == bool(specs):
        message = (
            "The change has delta specs, but sets `skip_specs`"
            if skips
            else "The change has no delta spec"
        )
        how = f"{help} A change with none sets `skip_specs: true` in `.openspec.yaml`."
        yield Problem("missing-delta", "error", Brief("", proposal.source).top, message, how)
    for spec in specs:
        entries = [entry for entry in _entries(spec) if entry.name]
        deltas = [section for section in spec.sections if _operation(section)]
        has_entries = any(entry.operation for entry in entries) or any(
            section.blocks and _operation(section) in ("removed", "renamed") for section in deltas
        )
        top = deltas[0].heading.span if deltas else Brief("", spec.source).top
        if (deltas or in_change) and not has_entries:
            message = "The spec adds, modifies, removes or renames no requirement"
            yield Problem("missing-delta", "error", top, message, help)
        elif in_change and spec.source.path.replace("\\", "/").endswith("specs/spec.md"):
            yield Problem("missing-delta", "error", top, "The spec is in no capability", help)
        yield from _requirement_gates(entries)


def _requirement_gates(entries: Sequence[Entry]) -> Iterator[Problem]:
    seen = set()
    for heading, name, operation, statement, scenarios in entries:
        span, subject = heading.span, f"Requirement `{fold(name)}`"
        if name in seen:
            help = "Merge the two, or give each its own name."
            yield Problem("duplicate-requirement", "error", span, f"{subject} stands twice", help)
        seen.add(name)
        if operation in ("removed", "renamed"):
            continue
        if not re.search(r"\b(?:SHALL|MUST)\b", statement or ""):
            yield Problem(
                "missing-shall",
                "warning" if statement else "error",
                span,
                f"{subject} {'says neither SHALL nor MUST' if statement else 'has no statement'}",
                "Under the heading, state it as `The system SHALL ...`, in capitals.",
            )
        help = "Write `#### Scenario: NAME`, then `- **WHEN** ...` and `- **THEN** ...`."
        if not scenarios:
            yield Problem("missing-scenario", "error", span, f"{subject} has no scenario", help)
        for scenario in scenarios:
            steps = " ".join(block.text for block in scenario.blocks)
            if not steps or (
                re.search(r"\bWHEN\b", steps) and not re.search(r"(?i)\b(?:then|shall)\b", steps)
            ):
                message = f"The scenario has no {'outcome' if steps else 'steps'}"
                yield Problem(
                    "incomplete-scenario", "warning", scenario.heading.span, message, help
                )
