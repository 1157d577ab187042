"""GitHub Spec Kit: a feature's spec.md and tasks.md."""

import re
from collections.abc import Iterator, Sequence

from briefc.brief import Brief, Criterion, Requirement, Run, Task
from briefc.findings import Problem
from briefc.formats import Parsed, profiles
from briefc.formats.fields import after_label, after_separator, cut_tags, matches
from briefc.formats.markdown import Block, Document, split_label, walk
from briefc.formats.reading import (
    Reading,
    checkboxes,
    file_name,
    is_markdown,
    is_story,
    items,
    titled,
    without_checkboxes,
)
from briefc.formats.vocabulary import plain_name
from briefc.text import CODE_SPAN, Text, fold

_ID = r"T-?\d{1,9}(?:[a-z]|-[A-Za-z](?!\w)|\.\d+)?\b"
_TAG = r"P|US\d+(?:[,/+ ]+US\d+)*"
_TASK = rf"(?:\[(?:{_TAG})\] ?){{0,2}}(?:\*\*|[\[`]|~~)?({_ID})(?:\*\*|[\]`])?"
_DEPENDS = rf"(?i)\b(?:depends on|dependencies)[:*]* ((?:{_ID}|and\b|[\s,&–-])+)"
_OUTCOME = r"\*\*SC-\d|SC-\d{3}:"
_GIVEN = r"(?i:(?:\*\*|__)given\b)|Given\b(?=.*\b[Tt]hen\b)"
_NAMED_GIVEN = r".{1,120}?[:.—–)*-] \*\*Given\b"


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    markdown = [document for document in documents if is_markdown(document)]
    if not any(_is_spec(document) or _is_tasks(document) for document in markdown):
        return None
    spec = next((d for d in markdown if file_name(d) == "spec.md" or _is_spec(d)), None)
    reading = Reading(markdown)
    first = spec or markdown[0]
    title = titled(first, "feature specification|tasks") or first.title
    header = _header(reading, spec) if spec else {}
    asked = header.get("input")
    # A quotation that runs on into other paragraphs has only its opening mark here.
    quotation = r'(?i)(?:user description:\s*)?(?:"([^"]+)|"(.+)"|(.+))'
    quoted = asked and re.fullmatch(quotation, fold(asked))
    brief = Brief(
        "speckit",
        first.source,
        title=title,
        goal=asked.part(*quoted.span(quoted.lastindex or 0)) if asked and quoted else title,
        criteria=tuple(list(_criteria(reading, spec)) or _unlabelled(reading)) if spec else (),
        tasks=tuple(task for document in markdown for task in _tasks(reading, document)),
        run=Run(header.get("status")),
    )
    rules = profiles.WORKFLOW | ({"no-criteria"} if spec else set())
    return Parsed(reading.finish(brief), documents, rules, _gates)


def _is_spec(document: Document) -> bool:
    has_own = any(_is_criterion(block) for block in walk(document.blocks))
    is_titled = titled(document, "feature specification") is not None
    if is_titled or (has_own and re.search(r"(?i)\*\*feature branch\b", document.visible)):
        return has_own or not document.section("acceptance criteria")
    # A PRD, Kiro or OpenSpec may number requirements the same way, and list criteria in its own.
    numbered = any(re.match(r"\*\*(?:FR|SC)-\d{3}", b.text) for b in walk(document.blocks))
    has_rival = document.section("acceptance criteria") or any(
        re.match(r"(?i)requirement(?::| \d)", fold(s.heading.text)) for s in document.sections
    )
    return numbered and not has_rival and (has_own or not is_story(document))


def _is_tasks(document: Document) -> bool:
    ids = [found[1] for box in checkboxes(document) if (found := re.match(_TASK, box.text))]
    if titled(document, "tasks") is not None:
        return bool(ids)
    return any(re.match(r"T\d{3}", id) for id in ids) and not is_story(document, "tasks.md")


def _is_criterion(block: Block) -> bool:
    return _is_scenario(block) or (
        block.kind in ("item", "paragraph") and bool(re.match(_OUTCOME, block.text))
    )


def _is_scenario(block: Block) -> bool:
    is_named = block.bullet[:1].isdecimal() and re.match(_NAMED_GIVEN, block.text)
    return block.kind == "item" and bool(is_named or re.match(_GIVEN, block.text))


def _header(reading: Reading, spec: Document) -> dict[str, Text]:
    header: dict[str, Text] = {}
    for block in spec.blocks:
        name, value = split_label(block.text)
        if block.level > 1:
            break
        if value and name.lower() in ("feature branch", "created", "status", "input"):
            header.setdefault(name.lower(), value)
            reading.take(block)
    return header


def _criteria(reading: Reading, spec: Document) -> Iterator[Criterion]:
    story, position, among_edge_cases = None, 0, False
    for block in walk(spec.blocks):
        if 0 < block.level <= 3:
            among_edge_cases = plain_name(block.text) == "edge cases"
            is_story_heading = re.match(r"(?i)\W*user story", fold(block.text))
            story = Requirement(str(block.text)) if is_story_heading else None
        if split_label(block.text)[0].lower() == "acceptance scenarios":
            reading.take(block)
        if not _is_criterion(block) or (among_edge_cases and not block.bullet[:1].isdecimal()):
            continue
        is_scenario = _is_scenario(block)
        if is_scenario:  # When and Then on lines of their own parse as labels below Given.
            step = r"(?i)\W*(?:when|then|and|but)\b"
            steps = [child for child in block.children if re.match(step, child.text)]
            if steps == list(block.children):
                lines = tuple(line for each in walk([block]) for line in each.lines)
                block = block._replace(lines=lines, children=())
        for criterion in reading.criteria([block], position):
            position += 1
            yield criterion._replace(scenario=is_scenario, requirement=story)


def _unlabelled(reading: Reading) -> list[Criterion]:
    sections = reading.sections("success criteria")
    return reading.criteria(items(block for section in sections for block in section.blocks))


def _tasks(reading: Reading, document: Document) -> Iterator[Task]:
    found = [(box, re.match(_TASK, box.text)) for box in checkboxes(document)]
    places = {id[1]: place for place, (_, id) in enumerate(found) if id}
    for box, id in found:
        if not id:
            continue
        title, tags = cut_tags(after_label(box.text, id), _TAG)
        tags[:0] = matches(rf"\[({_TAG})\]", box.text.part(0, id.end()), 1)
        body = without_checkboxes(box.children, lambda nested: re.match(_TASK, nested.text))
        depends_on: list[str] = []
        said = Text.joined([title, *(block.text for block in body if block.kind != "fence")], "; ")
        for clause in matches(_DEPENDS, said, 1):
            depends_on += matches(_ID, clause)
            for first, last in re.findall(r"(T\d+) ?[–-] ?(T\d+)", clause):
                between = found[places.get(first, len(found)) + 1 : places.get(last, 0)]
                depends_on += [other[1] for _, other in between if other]
        task = reading.task(box, after_separator(title), body, box.text.part(*id.span(1)))
        yield task._replace(depends_on=tuple(dict.fromkeys(depends_on)), tags=tuple(map(str, tags)))


def _gates(parsed: Parsed) -> Iterator[Problem]:
    for document in parsed.documents:
        if document.source.path not in parsed.unread:
            yield from _open_marks(document)
    for criterion in parsed.brief.criteria:
        if criterion.scenario and not re.search(r"(?i)\bthen\b", criterion.span.written):
            yield Problem(
                "incomplete-scenario",
                "warning",
                criterion.text.span(),
                f"Scenario {criterion.id} has no outcome",
                "Write it as `**Given** ..., **When** ..., **Then** ...`.",
                criterion,
            )


def _open_marks(document: Document) -> Iterator[Problem]:
    # The template's own advice and checklist speak of marks; those are none.
    rest = r"(?!: specific question\])(?:[^\[\]]{1,2000}\]|\](?! mark))"
    mark = rf"{CODE_SPAN}|(?i:\[NEEDS CLARIFICATION{rest})"
    for block in walk(document.blocks):
        for found in matches(mark, block.text) if block.kind != "fence" else ():
            if found.startswith("["):
                yield Problem(
                    "open-clarification",
                    "error",
                    found.span(),
                    "A question is still marked as needing clarification",
                    "Answer it, and write the answer in place of the mark.",
                    subject=found,
                )
