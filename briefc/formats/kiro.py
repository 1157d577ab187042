"""Kiro: requirements.md or bugfix.md in EARS form, and tasks.md with references to them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise, takewhile

from briefc.brief import Brief, Criterion, Requirement
from briefc.findings import Problem
from briefc.formats import Parsed, profiles
from briefc.formats.fields import after_separator
from briefc.formats.kiro_tasks import NUMBER, in_waves, is_task_list, read_tasks, read_waves
from briefc.formats.markdown import Block, Document, split_label
from briefc.formats.reading import (
    Reading,
    file_name,
    is_markdown,
    items,
    lies_in,
    titled,
)
from briefc.formats.vocabulary import plain_name, role_of
from briefc.text import Text, fold

# Kiro writes in the user's language.
_NOUN = r"req[a-z]*|exigence|anforderung|要件|需求|요구사항|требование"
_REQUIREMENT = rf"(?i)\W*(?:(?:{_NOUN})[\s#-]*)?({NUMBER})\b"
_INTRODUCTION = ("introduction", "introducción", "introdução", "はじめに", "概要", "简介", "소개")
_STATEMENT = r"\**(\d{1,6}\.\d{1,6})[.:]?\**\s+(?=\S)"
_BUGFIX = ("expected behavior", "unchanged behavior", "expected behaviour", "unchanged behaviour")


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    markdown = [document for document in documents if is_markdown(document)]
    if not any(_is_requirements(document) or is_task_list(document) for document in markdown):
        return None
    reading = Reading(markdown)
    lists = [each for each in markdown if file_name(each) == "tasks.md" or is_task_list(each)]
    specs = [document for document in markdown if document not in lists]
    tasks = [task for document in lists for task in read_tasks(reading, document)]
    waves = [wave for document in lists for wave in read_waves(reading, document)]
    plan_names = (titled(each, "implementation plan|requirements document") for each in markdown)
    brief = Brief(
        "kiro",
        markdown[0].source,
        title=next(filter(None, plan_names), None),
        goal=reading.opening(*_INTRODUCTION) or reading.opening("overview", "summary"),
        criteria=tuple(
            c for spec in specs for c in (*_criteria(reading, spec), *_fixes(reading, spec))
        ),
        tasks=tuple(in_waves(tasks, waves)),
    )
    # Requirements may share a criterion.
    rules = profiles.WORKFLOW - {"duplicate-criterion"} | ({"no-criteria"} if specs else set())
    return Parsed(reading.finish(brief), documents, rules, partial(_gates, specs, waves))


def _is_requirements(document: Document) -> bool:
    title = plain_name(document.title or "")
    if document.section("bug analysis") and document.section(*_BUGFIX):
        return True
    is_at_home = file_name(document) == "requirements.md" and lies_in(document, ".kiro/specs")
    if re.search(r"\bproduct requirements\b|\bprd\b", title) and not is_at_home:
        return False
    for section in document.sections:
        is_own = title.startswith("requirements document") or any(
            map(_opens_criteria, section.blocks)
        )
        if is_own and re.match(r"(?i)requirement \d", fold(section.heading.text)):
            return True
    groups = sum(_opens_criteria(block) for block in document.blocks)
    headings = (fold(s.heading.text) for s in document.sections if s.heading.level > 1)
    numbered = sum(bool(re.match(_REQUIREMENT, heading)) for heading in headings)
    is_named = "requirements" in title.split() or file_name(document) == "requirements.md"
    has_manner = re.search(r"(?i:\*\*user story)|\bSHALL\b", document.visible)
    return bool(groups and (is_at_home or (is_named and (has_manner or numbered >= groups > 1))))


def _opens_criteria(block: Block) -> bool:
    name = (
        block.text if block.level else split_label(block.text)[0] if block.kind != "fence" else ""
    )
    is_translated = not plain_name(name).isascii() and role_of(name) == "criteria"
    return is_translated or plain_name(name).startswith("acceptance criteria")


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
            yield from _statements(reading, block)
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
        for criterion in map(_with_own_number, reading.criteria(entries)):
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


def _with_own_number(criterion: Criterion) -> Criterion:
    """In `- 2.1 WHEN ...` the number is a label; in `- 2.5 seconds ...` it is not."""
    text = criterion.text
    found = re.match(rf"{_STATEMENT}(?=\W*[A-Z][A-Za-z]*\b(?<!\b[KMGT]B))", fold(text))
    if not found or criterion.label:
        return criterion
    label = text.span(*found.span(1))
    return criterion._replace(id=found[1], text=text.part(found.end()), label=label)


def _fixes(reading: Reading, spec: Document) -> Iterator[Criterion]:
    """Expected behaviour is `2.M` and unchanged behaviour `3.M`, also when written as lists."""
    for section in spec.sections if spec.section("bug analysis") else ():
        if section.name in _BUGFIX:
            found = list(_with_their_bullets(reading, section.blocks))
            group = 2 if section.name.startswith("expected") else 3
            listed = [] if found else reading.criteria(items(section.blocks))
            yield from found or (each._replace(id=f"{group}.{each.id}") for each in listed)


def _with_their_bullets(reading: Reading, blocks: Sequence[Block]) -> Iterator[Criterion]:
    stated = {n: own for n, block in enumerate(blocks) if (own := [*_statements(reading, block)])}
    for start, end in pairwise([*stated, len(blocks)]):
        *earlier, last = stated[start]
        bullets = list(takewhile(lambda block: block.kind == "item", blocks[start + 1 : end]))
        reading.take(*bullets)
        yield from earlier
        yield last._replace(details=reading.passage([*blocks[start].children, *bullets]))


def _statements(reading: Reading, block: Block) -> Iterator[Criterion]:
    """The criteria in a paragraph whose lines start like `2.1`, which is no Markdown list."""
    numbers = (re.match(_STATEMENT, fold(line)) for line in block.lines)
    starts = {n: found for n, found in enumerate(numbers) if found and block.kind != "fence"}
    for start, end in pairwise([*starts, len(block.lines)]):
        reading.take(block)
        text, found = Text.joined(block.lines[start:end]), starts[start]
        yield Criterion(
            found[1], text.part(found.end()), text.span(), label=text.span(*found.span(1))
        )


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
    known = {number for c in brief.criteria for number in re.findall(NUMBER, c.id)}
    # A task may also cite a whole requirement, or a bug's current behaviour.
    for spec in specs:
        known.update(re.findall(r"(?m)^[ \t*+-]*(\d+\.\d+)\b", spec.visible))
        headings = (re.match(_REQUIREMENT, fold(s.heading.text)) for s in spec.sections)
        known.update(found[1] for found in headings if found)
    # Under labels of their own, such as `AC2`, criteria are still cited by position.
    for group, (_, same) in enumerate(groupby(brief.criteria, lambda c: c.requirement), 1):
        known.update(f"{group}.{n}" for n, criterion in enumerate(same, 1) if criterion.label)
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
