"""Labels and tags: `**Verify:** ...` in a task's body, `[depends:1]` on its line."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from briefc.formats.markdown import Block, split_label
from briefc.formats.vocabulary import plain_name
from briefc.text import CODE_SPAN, Text, fold


class Field(NamedTuple):
    """A `**Label:**` line with the blocks up to the next label or heading."""

    name: str  # as `plain_name` spells it
    value: Text | None
    blocks: list[Block]  # the first holds the label

    @property
    def below(self) -> list[Block]:
        return [*self.blocks[0].children, *self.blocks[1:]]

    @property
    def is_empty(self) -> bool:
        return not self.value and not self.below


def fields(blocks: Iterable[Block]) -> list[Field]:
    """The labelled stretches of a body. A label is bold, or starts a paragraph."""
    found: list[Field] = []
    is_open = in_list = False
    for block in blocks:
        labels = block.kind in ("paragraph", "item") and block.box is None
        name, value = split_label(block.text) if labels else ("", None)
        if block.kind == "item" and is_open and not in_list:
            name = ""  # A bullet under a label belongs to it.
        if name and (block.text[0] in "*_" or len(name.split()) <= 3):
            found.append(Field(plain_name(name), value or None, [block]))
            is_open, in_list = True, block.kind == "item"
        elif block.kind == "heading":
            found.append(Field(plain_name(block.text), None, [block]))
            is_open, in_list = True, False
        elif is_open and not in_list:
            found[-1].blocks.append(block)
    return found


def unfolded(item: Block) -> Block:
    """A list item with each bold label that starts a line in it made a paragraph of its own."""
    own, *labelled = _split_at_labels(item)
    below = (_split_at_labels(c) if c.kind == "paragraph" else [c] for c in item.children)
    children = (*labelled, *(part for parts in below for part in parts))
    return item._replace(lines=own.lines, children=children)


def _split_at_labels(block: Block) -> list[Block]:
    lines = block.lines
    starts = [
        n for n, line in enumerate(lines) if n and re.match(r"\*\*[^*]+(?::\*\*|\*\*:)", line)
    ]
    parts = [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]
    spans = (part[0].span()._replace(end=part[-1].span().end) for part in parts)
    split = (Block("paragraph", span, part) for span, part in zip(spans, parts, strict=True))
    return list(split) if starts else [block]


def field(blocks: Iterable[Block], *names: str) -> Field | None:
    return next((found for found in fields(blocks) if found.name in names), None)


def matches(pattern: str, text: Text, group: int = 0) -> list[Text]:
    return [text.part(*found.span(group)) for found in re.finditer(pattern, fold(text))]


def cut_tags(text: Text, pattern: str) -> tuple[Text, list[Text]]:
    """The text without its `[tags]`, and what stood in each. Code is left alone."""
    pieces, tags, position = [], [], 0
    tag = rf"{CODE_SPAN}|(?P<bold>(?<!\S)\*\*)?\[(?P<tag>{pattern})\](?(bold)\*\*|(?!\())"
    for found in re.finditer(tag, fold(text)):
        if found["tag"]:
            pieces.append(text.part(position, found.start()).trimmed())
            tags.append(text.part(*found.span("tag")))
            position = found.end()
    pieces.append(text.part(position).trimmed())
    return Text.joined([piece for piece in pieces if piece] or pieces[:1]), tags


def tag_values(tags: Iterable[Text], key: str) -> tuple[Text, ...]:
    """The entries of each `key:a,b` tag."""
    named = (tag.part(len(key) + 1) for tag in tags if tag.lower().startswith(f"{key}:"))
    values = (value for tag in named for value in matches(r"[^\s,]+", tag))
    return tuple(dict.fromkeys(value for value in values if value.lower() not in ("none", "-")))


def after_separator(text: Text) -> Text:
    found = re.match(r"(?:\*\*(?=[\s:]|$))?\s*(?:(?:[:：]|[.—–-](?=\s|$))(?:\*\*(?=\s))?)?", text)
    return text.part(found.end() if found else 0).trimmed()


def after_label(text: Text, label: re.Match[str]) -> Text:
    """What follows a label, without the half of a bold pair that the label opened."""
    rest = text.part(label.end())
    bold = "__" if label[0].startswith("__") else "**"
    if label[0].count(bold) % 2 and (close := rest.find(bold)) >= 0:
        rest = Text.joined([rest.part(0, close), rest.part(close + 2)], "")
    return rest.trimmed()
