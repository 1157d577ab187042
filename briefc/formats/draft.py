"""A draft: a bare list, a criterion a line, or Markdown with a criteria heading."""

import os
import re
from collections.abc import Sequence

from briefc.brief import Brief
from briefc.formats import Parsed, profiles
from briefc.formats.contract import bodies, read_contract, read_criteria
from briefc.formats.entries import is_criterion, is_labelled
from briefc.formats.markdown import Block, Document, split_label
from briefc.formats.outline import Outline, Part
from briefc.formats.vocabulary import plain_name, role_of, role_of_line
from briefc.references import bare_id
from briefc.text import Text, fold

_TEXT_SUFFIXES = ("", ".md", ".markdown", ".mdx", ".txt", ".text", ".brief")
_WANTED = (
    r"(?:describe the |proposed )?solution(?: you d like)?|what|task|feature(?: description)?"
    r"|(?:desired|expected) (?:outcome|behaviou?r)"
)
_WRONG = r"problem|why"
_FRONT_GOAL = r"(?im)^goal ?[:=][ \t]*(?:[>|][-+]?$)?(.*(?:\n[ \t]+\S.*)*)"


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    outline = Outline(documents[0], nested=True)
    parts = _criteria_parts(outline, named)
    sections = documents[0].sections
    if parts and (named or sections):
        blocks = bodies(outline, parts)
    elif named and (loose := _loose_criteria(outline)):
        blocks = loose
    elif _lacks_only_criteria(outline, named):
        blocks = []
    else:
        return None
    brief = read_contract(outline, "draft", read_criteria(outline, blocks))
    title = sections[0].heading.text if len(sections) == 1 and not parts else documents[0].title
    brief = brief._replace(
        title=title if title and not role_of(split_label(title)[0] or title) else None,
        goal=brief.goal or _front_goal(documents[0]) or _unnamed_goal(outline, blocks),
        criteria_heading=parts[0].opener.span if parts and parts[0].opener else None,
        run=brief.run._replace(log=outline.history("log")),
    )
    brief = _with_named_oracle(brief)._replace(notes=outline.notes())
    other_headings = any(part.is_heading for part in {*outline.parts} - {*parts})
    bare = not (outline.of("goal", "tasks") or (parts and (other_headings or brief.goal)))
    return Parsed(brief, documents, profiles.LIST if bare else profiles.CONTRACT)


def _criteria_parts(outline: Outline, named: bool) -> list[Part]:
    """The parts named as criteria or, failing those, the likeliest others."""
    if parts := outline.of("criteria"):
        return parts
    others = [part for part in outline.of("other") if part.is_heading]
    if named and (shown := [p for p in others if any(map(is_criterion, p.blocks))]):
        return shown
    checks = [
        part
        for part in outline.of("checks", "record")
        if part.role == "checks" or plain_name(part.title) == "verification"
    ]
    # A README has requirements too, among sections of its own.
    is_plain = all(plain_name(part.title) in ("requirements", "verification") for part in checks)
    has_boxes = any(block.box is not None for part in checks for block in part.blocks)
    is_brief = named and (has_boxes or outline.of("tasks") or not (is_plain and others))
    return checks if outline.of("goal") or is_brief else []


def _loose_criteria(outline: Outline) -> list[Block]:
    """The criteria of a draft that has no heading for them."""
    document = outline.document
    if not outline.of("goal") and len(document.sections) > 1 + len(outline.of("log")):
        return []
    parts = outline.of("summary", "goal")
    if not outline.of("goal"):  # The one heading is the list's title, whatever its level.
        parts += [part for part in outline.of("other") if not role_of(part.title)]
    blocks = [block for part in parts for block in part.blocks if block.kind != "fence"]
    if any(block.kind == "item" or is_labelled(block) for block in blocks):
        # Under a title, plain bullets among paragraphs are an ordinary document.
        prose = sum(block.kind == "paragraph" and not is_labelled(block) for block in blocks)
        is_plain = not any(is_labelled(block) or is_criterion(block) for block in blocks)
        is_document = document.sections and prose > 1 and is_plain and not outline.of("goal")
        return [] if is_document else blocks
    suffix = os.path.splitext(document.source.path)[1].lower()
    is_data = re.match(r"\s*(?:[{<]|\[\s*[{\[\"\d]|#!)", document.visible)
    if document.sections or suffix not in _TEXT_SUFFIXES or is_data:
        return []
    # Among plain lines, "Oracle: ..." is a criterion with its mark, and wraps no further.
    for part in outline.parts:
        if part.opener and part.role == "oracle":
            part.role = "summary"
            blocks.append(part.opener)
        elif part.opener and part.value and len(part.opener.lines) > 1:
            first, *later = part.opener.lines
            part.value = split_label(first)[1]
            blocks.append(Block("paragraph", later[0].span(), tuple(later)))
    return sorted(blocks, key=lambda block: block.span.start)


def _lacks_only_criteria(outline: Outline, named: bool) -> bool:
    goal, tasks = outline.of("goal"), outline.of("tasks")
    if named:  # Any document may have "Steps" or a "Plan".
        return bool(goal) or any("task" in part.title.lower() for part in tasks)
    return bool(goal and tasks and outline.document.sections)


def _front_goal(document: Document) -> Text | None:
    """A `goal:` in front matter: plain, quoted, or a block of indented lines."""
    front = document.front_matter
    if not front or not (found := re.search(_FRONT_GOAL, fold(front.written))):
        return None
    lines = re.compile(r"\S(?:.*\S)?").finditer(found.string, *found.span(1))
    if not (pieces := [Text.at(document.source, *line.span()) for line in lines]):
        return None
    goal = Text.joined(pieces)
    quoted = re.fullmatch(r"([\"'])(?:(?!\1).)*\1", fold(goal))
    return (goal.part(1, len(goal) - 1) if quoted else goal) or None


def _unnamed_goal(outline: Outline, criteria: Sequence[Block]) -> Text | None:
    """An issue or a story states its goal without the word, before the criteria."""
    first = next((block for block in criteria if block.span.start in outline.claimed), None)
    parts = [
        part
        for part in outline.of("summary", "other", "checks")
        if part.role == "summary" or re.fullmatch(_WANTED, plain_name(part.title))
    ]
    # What is wrong today is the goal only where nothing says what is wanted.
    for part in sorted(parts, key=lambda part: bool(re.match(_WRONG, plain_name(part.title)))):
        for block in part.blocks:
            if first and block.span.start > first.span.start and not part.is_heading:
                break
            is_free = block.kind == "paragraph" and block.span.start not in outline.claimed
            if is_free and block.lines and (goal := _statement(block)):
                outline.claim(block, None if part.blocks[1:] else part.opener)
                return goal
    lists = (part.blocks for part in parts if plain_name(part.title) in ("goals", "objectives"))
    return outline.in_one_line(next(lists, []))


def _statement(paragraph: Block) -> Text | None:
    """Its text after any name such as "Description", unless it is a lead-in or a field."""
    first, *later = paragraph.lines
    if role_of_line(first):
        return Text.joined(later) if later else None
    text = paragraph.text
    name, value = split_label(text)
    if value and role_of(name) == "summary":
        return value
    is_prose = re.match(r"[*_`\"“]*\w", text) and not text.endswith(":") and text != "_No response_"
    is_field = value and len(name.split()) <= 2 and name != "As a"
    return text if is_prose and not is_field else None


def _with_named_oracle(brief: Brief) -> Brief:
    """In a draft, "Oracle: criterion 2" is as good as a mark."""
    pattern = r"(?is)(?:criterion\s*)?#?([\w-]+)(?:\.?|((?::| [(—–-]).+))"
    pointer = re.fullmatch(pattern, fold(brief.oracle or ""))
    if not pointer or brief.oracles:
        return brief
    meant = [c.id for c in brief.criteria if bare_id(c.id) == bare_id(pointer[1])]
    if not meant:
        return brief
    name = pointer[1] if pointer[1] in meant else meant[0]
    marked = (criterion._replace(oracle=criterion.id == name) for criterion in brief.criteria)
    return brief._replace(criteria=tuple(marked), oracle=brief.oracle if pointer[2] else None)
