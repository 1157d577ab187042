"""A Buildout's `Key: value` lines."""

import re

from briefc.brief import Brief
from briefc.formats.markdown import Block, Document, split_label
from briefc.formats.vocabulary import role_of
from briefc.text import Span, Text

KEYS = ("Created", "Author", "Agent", "Status", "Approved", "Rounds", "Worktree", "Type")
STATUSES = ("PENDING", "COMPLETE", "VERIFIED")


def read_header(document: Document) -> tuple[dict[str, Text], list[Block]]:
    """The values by key, the first of each, and the blocks that they stand in."""
    header: dict[str, Text] = {}
    holders = []
    for block in document.blocks:
        if block.kind == "heading" and role_of(block.text) and block.text != document.title:
            break
        fields = [_field(line) for line in block.lines] if block.kind != "fence" else []
        if any(key in KEYS for key, _ in fields):
            holders.append(block)
            for key, value in fields:
                if key and value is not None:
                    header.setdefault(key, value)
    if "Type" not in header and (front := document.front_matter):
        for line in re.finditer(r"(?m)^\w.*", front.written):
            key, value = _field(Text.at(document.source, *line.span()))
            if key in KEYS and value:
                header.setdefault(key, value)
    return header, holders


def word(value: str | None) -> str:
    """A value's first word in lower case: "yes" for `**Yes**, 3 May`."""
    found = re.search(r"[^\W_]+", value or "")
    return found[0].lower() if found else ""


def value_span(brief: Brief, key: str) -> Span:
    """Where a header value stands, or the top of the file if it is absent."""
    value = dict(brief.header).get(key)
    return value.span() if value else brief.top


def _field(line: Text) -> tuple[str, Text | None]:
    key, value = split_label(line)
    return (key.capitalize(), value) if key.isalpha() else ("", None)
