"""Kiro: requirements.md or bugfix.md in EARS form, and tasks.md with references to them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from briefc.brief import Brief, Criterion, Requirement, Task
from briefc.findings import Problem
from briefc.formats import Format, Parsed, profiles
from briefc.formats.fields import (
    after_label,
    after_separator,
    matches,
)
from briefc.formats.markdown import Block, Document, split_label, walk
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
from briefc.formats.vocabulary import plain_name
from briefc.text import Text, fold

_NUMBER = r"\d{1,6}(?:\.\d{1,6})*"
_TASK = rf"(?:\*\*)?({_NUMBER}[a-z]?)(?:\.?\*\*|\.)?\s+"
_REQUIREMENT = rf"(?i)\W*(?:requirement\s*#?)?({_NUMBER})\b"
_REFERENCES = r"(?i)[\W_]*(?:validates\W+)?requirements?\b(?=[:*_]|\s\d)"
_BUGFIX = ("expected behavior", "unchanged behavior", "expected behaviour", "unchanged behaviour")


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    markdown = [document for document in documents if is_markdown(document)]
    if not any(_is_requirements(document) or _is_tasks(document) for document in markdown):
        return None
    reading = Reading(markdown)
    lists = [each for each in markdown if file_name(each) == "tasks.md" or _is_tasks(each)]
    specs = [document for document in markdown if document not in lists]
    tasks = [task for document in lists for task in _tasks(reading, document)]
    waves = [wave for document in lists for wave in _waves(reading, document)]
    plan_names = (titled(each, "implementation plan|requirements document") for each in markdown)
    brief = Brief(
        "kiro",
        markdown[0].source,
        title=next(filter(None, plan_names), None),
        goal=reading.opening("introduction") or reading.opening("overview"),
        criteria=tuple(
            c for spec in specs for c in (*_criteria(reading, spec), *_fixes(reading, spec))
        ),
        tasks=tuple(_in_waves(tasks, waves)),
    )
    # Requirements may share a criterion.
    rules = profiles.WORKFLOW - {"duplicate-criterion"} | ({"no-criteria"} if specs else set())
    return Parsed(reading.finish(brief), documents, rules, partial(_gates, specs, waves))


def _is_requirements(document: Document) -> bool:
    title = plain_name(document.title or "")
    if document.section("bug analysis") and document.section(*_BUGFIX):
        return True
    headings = [fold(s.heading.text) for s in document.sections if s.heading.level > 1]
    has_criteria = any(_opens_criteria(block) for block in document.blocks)
    for section in document.sections:
        is_own = title.startswith("requirements document") or any(
            map(_opens_criteria, section.blocks)
        )
        if is_own and re.match(r"(?i)requirement \d", fold(section.heading.text)):
            return True
    if not has_criteria or re.search(r"\b(?:product|prd)\b", title):
        return False
    groups = sum(_opens_criteria(block) for block in document.blocks)
    numbered = sum(bool(re.match(_REQUIREMENT, heading)) for heading in headings)
    has_story = re.search(r"(?i)\*\*user story", document.visible)
    return (
        (file_name(document) == "requirements.md" and lies_in(document, ".kiro/specs"))
        or (title.startswith("requirements document") and bool(has_story))
        or ("requirements" in title.split() and numbered >= groups > 1)
    )


def _is_tasks(document: Document) -> bool:
    numbers = [
        found[1] for box in checkboxes(document) if (found := re.match(_TASK, fold(box.text)))
    ]
    if not numbers:
        return False
    if any(lines for task, lines in _citations_by_task(document).items() if task is not None):
        return True
    has_parents = any(number.isdecimal() for number in numbers)
    is_plan = re.search(r"\bimplementation\b|\btasks\b", plain_name(document.title or ""))
    is_own = lies_in(document, ".kiro/specs") or (has_parents and bool(is_plan))
    return is_own and not is_story(document, "tasks.md")


def _opens_criteria(block: Block) -> bool:
    name = block.text if block.level else split_label(block.text)[0]
    return block.kind != "fence" and plain_name(name).startswith("acceptance criteria")


def _criteria(reading: Reading, spec: Document) -> Iterator[Criterion]:
    """Item M of requirement N is `N.M`."""
    requirement, number, groups, count = Requirement(""), "", 0, 0
    opener: Block | None = None
    for block in spec.blocks:
        label, value = split_label(block.text)
        entries: Sequence[Block] = ()
        if _opens_criteria(block) and not (opener and block.kind == "item"):
            groups += 1
            opener, entries = block, block.children
            reading.take(block)
            if block.kind == "item":
                opener = None
        elif block.level and not (opener and 0 < opener.level < block.level):
            found = re.match(_REQUIREMENT, fold(block.text))
            name = after_separator(block.text.part(found.end())) if found else None
            requirement, opener = Requirement(str(name or block.text)), None
            number, count = found[1] if found else "", 0
        elif opener and (block.kind == "item" or block.box is not None):
            entries = [block]
        elif opener and block.text[:1].isdecimal():
            yield from _statements(reading, block)
        elif label and block.text.startswith("**") and opener and not opener.level:
            opener = None
        elif label.lower() == "user story":
            requirement = requirement._replace(statement=value)
        for criterion in reading.criteria(entries):
            written = block.bullet[:-1]
            count = max(
                count + 1,
                int(written) if written.isdecimal() and opener and opener.level else 0,
            )
            yield criterion._replace(
                id=criterion.id if criterion.label else f"{number or groups}.{count}",
                requirement=requirement if requirement.name else None,
                scenario=bool(re.match(r"(?i)\W*given\b", criterion.text)),
            )


def _fixes(reading: Reading, spec: Document) -> Iterator[Criterion]:
    for section in spec.sections if spec.section("bug analysis") else ():
        for block in section.blocks if section.name in _BUGFIX else ():
            yield from _statements(reading, block)


def _statements(reading: Reading, block: Block) -> Iterator[Criterion]:
    """The criteria in a paragraph whose lines start like `2.1`, which is no Markdown list."""
    numbers = (
        re.match(r"\**(\d{1,6}\.\d{1,6})\.?\**\s+(?=\S)", fold(line)) for line in block.lines
    )
    starts = {n: found for n, found in enumerate(numbers) if found and block.kind != "fence"}
    for start, end in pairwise([*starts, len(block.lines)]):
        reading.take(block)
        text, found = Text.joined(block.lines[start:end]), starts[start]
        yield Criterion(
            found[1], text.part(found.end()), text.span(), label=text.span(*found.span(1))
        )


def _tasks(reading: Reading, document: Document) -> Iterator[Task]:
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
    listed = rf"(?i){before}\s?\s?({_NUMBER})(?=\s?(?:[,;_*–-]|and\b|\s|\.?$))"
    return [line.part(*found.span(1)) for found in re.finditer(listed, plain)]


def _waves(reading: Reading, document: Document) -> Iterator[list[Text]]:
    """The task numbers of each wave in the dependency graph."""
    section = document.section("task dependency graph")
    for fence in section.blocks if section else ():
        if fence.kind == "fence" and '"waves"' in fence.text:
            reading.take(fence)
            for wave in matches(r"\[([^\[\]{}]*)\]", fence.text, 1):
                yield matches(rf"{_NUMBER}[a-z]?", wave)


def _in_waves(tasks: Sequence[Task], waves: Sequence[Sequence[Text]]) -> Iterator[Task]:
    """Waves run in order, so a task depends on the wave before its own."""
    known = {task.id for task in tasks}
    real = [ids for wave in waves if (ids := tuple(id for id in wave if id in known))]
    before = {str(id): earlier for earlier, wave in pairwise(real) for id in wave}
    return (task._replace(depends_on=before.get(task.id, ())) for task in tasks)


def _gates(
    specs: Sequence[Document], waves: Sequence[Sequence[Text]], parsed: Parsed
) -> Iterator[Problem]:
    brief = parsed.brief
    for criterion in brief.criteria:
        if not re.search(r"(?i)\bshall\b", criterion.text + (criterion.details or "")):
            yield Problem(
                "not-ears",
                "warning",
                criterion.text.span(),
                f"Criterion {criterion.id} is not in EARS form: it has no SHALL",
                "Write `WHEN ... THEN the system SHALL ...`, or `THE system SHALL ...`.",
                criterion,
            )
    known = {criterion.id for criterion in brief.criteria}
    # A task may also cite a whole requirement, or a bug's current behaviour.
    for spec in specs:
        known.update(re.findall(r"(?m)^[\s*+-]*(\d+\.\d+)\b", spec.visible))
    known.update(id[: dot.start()] for id in list(known) for dot in re.finditer(r"\.", id))
    for task in brief.tasks if brief.criteria else ():
        for id in task.covers:
            if isinstance(id, Text) and id not in known:
                message = f"Task {task.id} refers to requirement {id}, which does not exist"
                help = "Cite item M of requirement N as `N.M`, or add the missing criterion."
                yield Problem("unknown-criterion", "error", id.span(), message, help)
    numbers = {task.id for task in brief.tasks}
    for id in (id for wave in waves for id in wave if id not in numbers):
        message = f"The dependency graph names task {id}, which does not exist"
        help = "Correct the number, or remove it from its wave."
        yield Problem("unknown-dependency", "error", id.span(), message, help)


FORMAT = Format("kiro", read)
