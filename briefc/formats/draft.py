"""A draft: a bare list, a criterion a line, or Markdown with a criteria heading."""

import os
import re
from collections.abc import Sequence

from briefc.brief import Brief
from briefc.formats import Parsed, profiles
from briefc.formats.contract import bodies, read_contract, read_criteria
from briefc.formats.entries import is_labelled
from briefc.formats.markdown import Block, Document, split_label
from briefc.formats.outline import Outline, Part
from briefc.formats.vocabulary import role_of
from briefc.text import Text

_TEXT_SUFFIXES = ("", ".md", ".markdown", ".mdx", ".txt", ".text", ".brief")


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    outline = Outline(documents[0], nested=True)
    parts = _criteria_parts(outline)
    has_headings = bool(documents[0].sections)
    if parts and (named or has_headings):
        blocks = bodies(outline, parts)
    elif named and (loose := _loose_criteria(outline)):
        blocks = loose
    elif outline.of("goal") and (named or (has_headings and outline.of("tasks"))):
        blocks = []
    else:
        return None
    brief = read_contract(outline, "draft", read_criteria(outline, blocks))
    title = documents[0].title
    brief = brief._replace(
        title=title if title and not role_of(split_label(title)[0] or title) else None,
        goal=brief.goal or _opening_paragraph(outline, blocks),
        criteria_heading=parts[0].opener.span if parts and parts[0].opener else None,
        run=brief.run._replace(log=outline.history("log")),
    )
    brief = _with_named_oracle(brief)._replace(notes=outline.notes())
    other_headings = any(part.is_heading for part in {*outline.parts} - {*parts})
    bare = not (outline.of("goal", "tasks") or (parts and (other_headings or brief.goal)))
    return Parsed(brief, documents, profiles.LIST if bare else profiles.CONTRACT)


def _criteria_parts(outline: Outline) -> list[Part]:
    return outline.of("criteria") or (outline.of("checks") if outline.of("goal") else [])


def _loose_criteria(outline: Outline) -> list[Block]:
    """The criteria of a draft that has no heading for them."""
    document = outline.document
    parts = outline.of("summary", "goal", "checks")
    if not outline.of("goal") and len(document.sections) > 1 + len(outline.of("log")):
        return []
    blocks = [block for part in parts for block in part.blocks if block.kind != "fence"]
    if any(block.kind == "item" or is_labelled(block) for block in blocks):
        # Under a title, a list among paragraphs is an ordinary document.
        prose = sum(block.kind == "paragraph" and not is_labelled(block) for block in blocks)
        return blocks if outline.of("goal") or not document.sections or prose <= 1 else []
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


def _opening_paragraph(outline: Outline, criteria: Sequence[Block]) -> Text | None:
    """An issue or a story states its goal without the word, before the criteria."""
    listed = (block for block in criteria if block.span.start in outline.claimed)
    first = next(listed, None)
    for part in outline.of("summary"):
        for block in part.blocks:
            if first and block.span.start > first.span.start and not part.is_heading:
                break
            if block.kind != "paragraph" or block.span.start in outline.claimed:
                continue
            name, value = split_label(block.text)
            if value and role_of(name) == "summary":
                outline.claim(block)
                return value
            is_prose = re.match(r"[*_`\"“]*\w", block.text) and not block.text.endswith(":")
            if is_prose and not (value and len(name.split()) <= 2 and name != "As a"):
                outline.claim(block)
                return block.text
    return None


def _with_named_oracle(brief: Brief) -> Brief:
    """In a draft, "Oracle: criterion 2" is as good as a mark."""
    pointer = re.fullmatch(r"(?i)(?:criterion\s*)?#?([\w-]+)\.?", brief.oracle or "")
    if not pointer or brief.oracles or pointer[1] not in (c.id for c in brief.criteria):
        return brief
    marked = (criterion._replace(oracle=criterion.id == pointer[1]) for criterion in brief.criteria)
    return brief._replace(criteria=tuple(marked), oracle=None)
