"""The verification sections as separate statements, whether bullets, prose or a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from briefc.formats.markdown import Block, split_label
from briefc.text import Text, fold


class Statement(NamedTuple):
    text: Text
    label: str  # its own, else that of the bullet or heading above it; in lower case
    value: str  # what follows its own label
    fenced: tuple[Text, ...] = ()  # the lines of a code block that it introduces
    nested: str = ""  # the bullets under it

    @property
    def whole(self) -> str:
        return f"{fold(self.text)} {self.nested}"


def statements_in(blocks: Sequence[Block], above: str = "") -> list[Statement]:
    found: list[Statement] = []
    heading = above
    for block in blocks:
        if block.kind == "heading":
            heading = above = fold(block.text).lower()
        elif block.kind == "fence":
            if not found:
                found.append(Statement(block.text.part(0, 0), above, ""))
            lines = (line.trimmed() for line in block.lines if line.strip())
            found[-1] = found[-1]._replace(fenced=(*found[-1].fenced, *lines))
        elif block.kind == "item":
            own = [_statement(text, above) for text in _separated(block.lines)]
            nested = statements_in(block.children, own[-1].label if own else above)
            if own and nested:
                own[-1] = own[-1]._replace(nested=" ".join(fold(s.text) for s in nested))
            found += own + nested
        elif len(block.lines) > 1 and re.fullmatch(r"[|:\s-]+", block.lines[1]):
            found += (_row(line, heading) for line in block.lines[2:])
        elif own := [_statement(text, heading) for text in _separated(block.lines)]:
            found += own
            # "Commands:" on a line of its own governs the list below it.
            above = heading if own[-1].value else own[-1].label
    return found


def _separated(lines: Sequence[Text]) -> Iterator[Text]:
    """Wrapped lines joined, but for those that open with a label or a command of their own."""
    groups: list[list[Text]] = []
    for line in lines:
        label = split_label(line)[0]
        labelled = label[:1].isupper() and len(label.split()) <= 3
        listed = line.startswith("`") and groups and groups[-1][0].startswith("`")
        if not groups or labelled or (listed and re.match(r"`[^`]+`\s*[—–:-]", fold(line))):
            groups.append([])
        groups[-1].append(line)
    return map(Text.joined, groups)


def _statement(text: Text, above: str) -> Statement:
    label, value = split_label(text)
    if label and value is not None and len(label.split()) <= 5:
        return Statement(text, label.lower(), fold(value))
    return Statement(text, above, fold(text))


def _row(line: Text, above: str) -> Statement:
    first, _, rest = fold(line).strip("| ").partition("|")
    if "`" in first:
        return Statement(line, above or "commands", fold(line).strip("| "))
    return Statement(line, first.strip("*_ ").lower(), rest.strip())
