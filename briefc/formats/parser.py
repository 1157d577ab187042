"""marko's block parser, adjusted to Markdown as people type it."""

import re
from collections.abc import Sequence

import marko.block
import marko.element
import marko.parser
import marko.source

from briefc.formats.vocabulary import role_of, role_of_line

MAX_NESTING = 32
_BULLET = re.compile(r"[ \t]*(\d{1,9}[.)]|[*\-+])(?:[ \t\n]|$)")
_QUOTE = re.compile(r" {,3}>(?![=\d$])")
_NUMBERED = r"(?i:criterion|task|step) #?\d|(?:AC|SC|FR|NFR|REQ|C|R)[- ]?#?\d"
LABEL = re.compile(
    r"(?P<bold>\*\*|__)(?P<strong>[^*_\n]{1,80}?)(?:[:：] ?(?P=bold)|(?P=bold) ?(?:[:：]|$))[ \t]*"
    r"|[*_]?(?P<plain>[^\W\d_][^:：`\n]{0,40})[:：][*_]?(?!//)[ \t]*",
    re.MULTILINE,
)


class TooDeep(Exception):
    """Nesting passed `MAX_NESTING`, at the offset that is the argument."""


# People indent whole lists by four spaces or a tab, and never mean code by it.
class List(marko.block.List):
    pattern = _BULLET


class ListItem(marko.block.ListItem):
    pattern = _BULLET

    def __init__(self, info: marko.block.ListItem.ParseInfo) -> None:
        super().__init__(info)
        # Two spaces nest a line under any bullet, however wide its number or the gap after it.
        self._second_prefix = " " * (info.indent + 2)


class FencedCode(marko.block.FencedCode):
    """At any indent: under `- [ ] `, a fence is lined up with the text after the box."""

    pattern = re.compile(r"([ \t]*)(`{3,}|~{3,})[^\n\S]*(.*)")

    @classmethod
    def parse(cls, source: marko.source.Source) -> tuple[str, str, str]:
        opening = source.context.code_info
        closing = re.compile(rf"[ \t]{{,{len(opening.prefix) + 3}}}{opening.leading}+\s*$")
        source.next_line()
        source.consume()
        while not source.exhausted and (line := source.next_line()) is not None:
            source.consume()
            if closing.match(line):
                break
        return "", "", ""  # The content is taken from the element's span.


class Quote(marko.block.Quote):
    @classmethod
    def match(cls, source: marko.source.Source) -> re.Match[str] | None:
        """`>40% of requests` starts with a comparison, not a quotation."""
        return super().match(source) if source.expect_re(_QUOTE) else None


class Opener(marko.block.Paragraph):
    """A line that starts afresh with no blank line above: a label, a part's name or a checkbox."""

    priority = 2
    breaks_paragraph = True
    _start = re.compile(
        rf"[-*+]?\[[ xX]?\] |[☐☑☒]|{LABEL.pattern}|(?P<name>[A-Z][A-Za-z -]{{1,38}})$", re.MULTILINE
    )

    @classmethod
    def match(cls, source: marko.source.Source) -> bool:
        found = source.expect_re(cls._start)
        if not found or found.start() != source.pos:
            return False
        if found["name"]:
            return bool(role_of_line(found["name"].rstrip()))
        name = found["plain"]
        return not name or bool(role_of(name) or re.match(_NUMBERED, name))


class Plain(marko.block.BlockElement):
    """A bullet or a paragraph at the margin, with nothing nested in it.

    Most of a brief is such blocks, and marko would try every other kind on each of their lines.
    """

    _bullet = r"(?:[-*+]|[0-9]{1,9}[.)]) "
    _words = r"(?:\*\*)?(?:[^\W\d_]|[(\"'—]|`[^`\n]|[0-9]++[^.)\n])[^\n]*\n"
    # A later line of a paragraph, unless it could be an `Opener`.
    _wrapped = rf"(?!\*|[^:：\n]{{,42}}[:：]|[A-Z][A-Za-z -]{{,38}}\n){_words}"
    _pattern = re.compile(
        rf"(?P<item>{_bullet}(?P<own>(?:\[[ xX]\] )?{_words}(?:  +{_words})*+))"
        rf"(?:\n+(?=\S)|(?={_bullet})|\Z)"
        rf"|(?P<paragraph>{_words}(?:{_wrapped})*+)\n+"
    )

    @classmethod
    def match(cls, source: marko.source.Source) -> bool:
        return not source.prefix and source.expect_re(cls._pattern) is not None

    @classmethod
    def parse(cls, source: marko.source.Source) -> marko.block.BlockElement:
        found = source.match
        assert found
        source.consume()
        text = cls()
        text.source_span = found.span("own" if found["item"] else "paragraph")
        if not found["item"]:
            return text
        item = ListItem(ListItem.ParseInfo(0, "-", 1))
        item.source_span, item.children = found.span("item"), [text]
        return item


class _BlockParser(marko.parser.Parser):
    def __init__(self) -> None:
        super().__init__()
        # Comments are masked already, and other HTML must not swallow the list that follows it.
        self.block_elements["HTMLBlock"] = _Absent
        del self.block_elements["CodeBlock"], self.block_elements["LinkRefDef"]
        for element in (List, ListItem, FencedCode, Quote, Opener, Plain):
            self.block_elements[element.__name__] = element
        # These are the commonest, and none can be taken for another kind.
        first = (Plain, marko.block.BlankLine, marko.block.Heading)
        self._by_priority = list(dict.fromkeys([*first, *super()._build_block_element_list()]))

    def _build_block_element_list(self) -> list[type[marko.block.BlockElement]]:
        return self._by_priority

    def parse_source(self, source: marko.source.Source) -> list[marko.block.BlockElement]:
        depth = getattr(source.context, "depth", 0)
        if depth > MAX_NESTING:
            raise TooDeep(source.pos)
        source.context.depth = depth + 1
        blocks = super().parse_source(source)
        source.context.depth = depth
        return blocks

    def parse_inline(self, element: marko.block.BlockElement, source: marko.source.Source) -> None:
        pass


class _Absent(marko.block.BlockElement):
    virtual = True

    @classmethod
    def match(cls, source: marko.source.Source) -> bool:
        return False


_PARSER = _BlockParser()


def parse_blocks(text: str) -> Sequence[marko.element.Element]:
    return _PARSER.parse(text).children
