"""The one Markdown parse that all formats share: blocks whose text knows its place in the file.

marko finds the blocks. Inline markup is left as written, since a brief is carried word for word.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import marko.block

from briefc.errors import FileError
from briefc.formats.masking import mask
from briefc.formats.parser import LABEL, MAX_NESTING, TooDeep, parse_blocks
from briefc.formats.vocabulary import plain_name
from briefc.text import Source, Span, Text, fold

_BOX = re.compile(r"(?:[-*+]?\[(?P<tick>[ xX~✓✔-]?|[xX] | [xX])\]\*?(?![(\[:])|[☐☑☒])\s*")


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "fence"]
    span: Span  # all of it, with bullet and children
    lines: tuple[Text, ...]  # its own text, a line each, without bullet, box or comments
    level: int = 0  # of a heading
    bullet: str = ""
    box: str | None = None  # what stands in the checkbox, if there is one
    children: tuple["Block", ...] = ()
    header: "Block | None" = None  # of an entry: the heading or line that names its group

    @property
    def text(self) -> Text:
        """Its own text, with wrapped lines joined by one space."""
        if len(self.lines) == 1:
            return self.lines[0]
        empty = [Text.at(self.span.source, self.span.end, self.span.end)]
        return Text.joined(self.lines or empty, "\n" if self.kind == "fence" else " ")

    @property
    def ticked(self) -> bool:
        return self.box in ("x", "X", "✓", "✔")


class Section(NamedTuple):
    heading: Block
    blocks: tuple[Block, ...]  # up to the next heading of its level or above

    @property
    def name(self) -> str:
        return plain_name(self.heading.text)


class Document:
    """A source as Markdown. Nothing is parsed until `blocks` is asked for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        # `visible` is the text with comments and front matter blanked and typography made plain.
        self.visible, self.comments, self.front_matter = mask(source)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The top-level blocks in order. Lists and quotes are dissolved into their members."""
        try:
            return tuple(self._convert(parse_blocks(self.visible), quoted=False))
        except TooDeep as error:
            line = self.source.position(error.args[0])[0]
            cause = f"line {line} nests lists or quotes deeper than the limit of {MAX_NESTING}"
            raise FileError(self.source.path, cause) from None

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """A section for each heading, nested ones too."""
        starts = [index for index, block in enumerate(self.blocks) if block.kind == "heading"]
        ends = dict.fromkeys(starts, len(self.blocks))
        unclosed: list[int] = []
        for index in starts:
            while unclosed and self.blocks[unclosed[-1]].level >= self.blocks[index].level:
                ends[unclosed.pop()] = index
            unclosed.append(index)
        return tuple(Section(self.blocks[i], self.blocks[i + 1 : ends[i]]) for i in starts)

    @property
    def title(self) -> Text | None:
        first = next((block for block in self.blocks if block.kind == "heading"), None)
        return first.text if first and first.level == 1 else None

    def section(self, *names: str) -> Section | None:
        """The first section with one of these names, given as `plain_name` spells them."""
        return next((section for section in self.sections if section.name in names), None)

    def passage(self, blocks: Sequence[Block]) -> Text | None:
        """Neighbouring blocks as the Markdown they were written in, unindented."""
        if not blocks:
            return None
        start, end = blocks[0].span.start, blocks[-1].span.end
        indent = self.source.position(start)[1] - 1
        lines: list[Text] = []
        for first, last in self._line_ranges(start, end):
            written = self.visible[first:last]
            margin = len(written) - len(written.lstrip()) if first > start else 0
            if written.strip() or not self.source.text[first:last].strip():
                lines.append(self._text(first + min(margin, indent), first + len(written.rstrip())))
        return Text.joined(lines, "\n")

    def _convert(self, elements: Iterable[Any], quoted: bool) -> Iterator[Block]:
        for element in elements:
            if isinstance(element, marko.block.List | marko.block.Quote):
                inner = quoted or isinstance(element, marko.block.Quote)
                yield from self._convert(element.children, inner)
            elif not isinstance(element, marko.block.BlankLine | marko.block.ThematicBreak):
                written = self.visible[slice(*element.source_span)]
                start = element.source_span[0] + len(written) - len(written.lstrip())
                span = Span(self.source, start, start + len(written.strip()))
                if span.end > span.start:
                    yield self._block(element, span, quoted)

    def _block(self, element: Any, span: Span, quoted: bool) -> Block:
        if isinstance(element, marko.block.ListItem):
            return self._item(element, span, quoted)
        if isinstance(element, marko.block.FencedCode):
            ranges = list(self._line_ranges(span.start, span.end))[1:]
            lines = [Text.at(self.source, *line) for line in ranges]
            closed = lines and not lines[-1].strip("`~> \t")
            return Block("fence", span, tuple(lines[:-1] if closed else lines))
        lines = list(self._lines(span, quoted))
        if isinstance(element, marko.block.Heading):
            written = self.visible[span.start : span.end]
            start = span.start + len(written) - len(written.lstrip("#").lstrip())
            title = self._text(start, start + len(element.inline_body)).trimmed()
            return Block("heading", span, (title,), element.level)
        if isinstance(element, marko.block.SetextHeading):
            lines.pop()
            # Under several lines, or a `Key: value` line, dashes are meant as a rule.
            if len(lines) == 1 and (element.level == 1 or not split_label(lines[0])[1]):
                return Block("heading", span, tuple(lines), element.level)
        return _unboxed(Block("paragraph", span, tuple(lines)))

    def _item(self, element: Any, span: Span, quoted: bool) -> Block:
        children = list(self._convert(element.children, quoted))
        bullet = self.visible[span.start : span.end].split(None, 1)[0]
        item = Block("item", span, (), bullet=bullet)
        if children and children[0].kind != "fence":
            own = children[0]
            if own.kind != "item" or own.span.line == span.line:
                children[:1] = own.children
                item = item._replace(lines=own.lines, box=own.box)
        return item._replace(children=tuple(children))

    def _lines(self, span: Span, quoted: bool) -> Iterator[Text]:
        for start, end in self._line_ranges(span.start, span.end):
            written = self.visible[start:end].rstrip()
            if content := written.lstrip("> \t" if quoted else None):
                yield self._text(start + len(written) - len(content), start + len(written))

    def _line_ranges(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        while (line_end := self.visible.find("\n", start, end)) >= 0:
            yield start, line_end
            start = line_end + 1
        yield start, end

    def _text(self, start: int, end: int) -> Text:
        """A stretch of one line, without the comments inside it."""
        text = Text.at(self.source, start, max(start, end))
        if not self.comments:
            return text
        first = bisect_left(self.comments, start + 1, key=lambda comment: comment.end)
        last = bisect_left(self.comments, end, key=lambda comment: comment.start)
        if first >= last:
            return text
        inside = self.comments[first:last]
        starts, ends = [start, *(c.end for c in inside)], [*(c.start for c in inside), end]
        pieces = [Text.at(self.source, *kept).trimmed() for kept in zip(starts, ends, strict=True)]
        return Text.joined([piece for piece in pieces if piece] or [text.part(0, 0)])


def split_label(text: Text) -> tuple[str, Text | None]:
    """`**Goal:** Ship it` as ("Goal", "Ship it"); ("", None) when there is no label."""
    if found := LABEL.match(fold(text)):
        return (found["strong"] or found["plain"]).strip(), text.part(found.end()).trimmed()
    return "", None


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks and all that is nested in them, in order."""
    for block in blocks:
        yield block
        yield from walk(block.children)


def _unboxed(block: Block) -> Block:
    found = _BOX.match(fold(block.lines[0])) if block.lines else None
    if not found:
        return block
    tick = " " if found[0][0] == "☐" else "x" if found["tick"] is None else found["tick"]
    lines = (block.lines[0].part(found.end()), *block.lines[1:])
    return block._replace(box=tick.strip() or " ", lines=tuple(line for line in lines if line))
