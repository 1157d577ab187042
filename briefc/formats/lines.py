"""Entries that are no list items: plain lines, table rows, and the steps of a scenario."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from briefc.formats.labels import has_label
from briefc.formats.markdown import Block
from briefc.text import Text, fold

STEP = re.compile(r"(?i)[*_]*(scenario|given|when|then|and|but)\b")
_ENUMERATOR = r"(?:\(?\d{1,4}[.)]|\(?[a-z]\)|[a-z]\.)\s+|(?:-|\d{1,2}[.)])(?=[A-Z`(])"
_TABLE_RULE = r"(?=.*\|)[|:\s-]+"
_NO_SENTENCE = r"\||\[[^\]]+\]:\s|(?:</?\w[^<>]*>\s*)+$|<summary>|[\W_]*$"


def line_entries(paragraph: Block) -> Iterator[Block]:
    """A block for each line of a paragraph, or each row of a table; wrapped lines stay whole."""
    rules = (n for n, line in enumerate(paragraph.lines) if n and re.fullmatch(_TABLE_RULE, line))
    rule = next(rules, len(paragraph.lines) + 1)
    groups: list[list[Text]] = []
    header = None
    for line in paragraph.lines[: rule - 1]:
        if groups and _wraps(groups[-1], line):
            groups[-1].append(line)
        elif line.endswith(":") and not groups:
            header = _paragraph([line])
        elif not re.match(_NO_SENTENCE, line):
            groups.append([line])
    for lines in groups:
        yield unnumbered(_paragraph(lines))._replace(header=header)
    yield from filter(None, map(_table_row, paragraph.lines[rule + 1 :]))


def cut_at(block: Block, opens: Callable[[Text], object]) -> list[Block]:
    """The block up to the first later line that `opens` another, then a paragraph for each."""
    starts = [n for n, line in enumerate(block.lines) if n and opens(line)]
    if not starts:
        return [block]
    first, *later = (block.lines[a:b] for a, b in pairwise([0, *starts, len(block.lines)]))
    span = block.span if block.kind == "item" else block.span._replace(end=first[-1].span().end)
    return [block._replace(span=span, lines=first), *map(_paragraph, later)]


def unnumbered(block: Block) -> Block:
    """The block with a typed number or letter taken for its bullet."""
    found = re.match(_ENUMERATOR, fold(block.lines[0]))
    if not found:
        return block
    lines = (block.lines[0].part(found.end()), *block.lines[1:])
    return block._replace(bullet=found[0].strip(), lines=lines)


def joined_steps(blocks: Iterable[Block]) -> list[Block]:
    """Given, When and Then on lines of their own are one criterion."""
    groups: list[list[Block]] = []
    follows = {"given": ("scenario",), "when": ("scenario", "given"), "then": ("given", "when")}
    stage = ""
    for block in blocks:
        found = STEP.match(block.text) if block.box is None else None
        word = found[1].lower() if found else ""
        if word and stage and (word in ("and", "but") or stage in follows.get(word, ())):
            groups[-1].append(block)
            stage = stage if word in ("and", "but") else word
        else:
            groups.append([block])
            stage = word
        # A step that already holds its outcome is a whole criterion.
        whole = word in ("given", "when") and re.search(r"(?i)\b(then|shall)\b", block.text)
        stage = "then" if whole else stage
    return [
        group[0]._replace(
            span=group[0].span._replace(end=group[-1].span.end),
            lines=tuple(line for block in group for line in block.lines),
            children=tuple(child for block in group for child in block.children),
        )
        for group in groups
    ]


def _paragraph(lines: Sequence[Text]) -> Block:
    return Block("paragraph", lines[0].span()._replace(end=lines[-1].span().end), tuple(lines))


def _wraps(earlier: Sequence[Text], line: Text) -> bool:
    def column(text: Text) -> int:
        return text.source.position(text.span().start)[1]

    last = earlier[-1]
    broken_off = len(last) >= 60 and last[-1] not in ".!?" and not earlier[0][0].islower()
    lower = line[0].islower() and not re.match(_ENUMERATOR, line)
    is_evidence = bool(re.match(r"(?i)[*_]*evidence[*_]*:", line))
    return column(line) > column(earlier[0]) or (broken_off and lower) or is_evidence


def _table_row(line: Text) -> Block | None:
    """All its cells, since the evidence or the outcome may stand in any of them."""
    pieces = (line.part(*cell.span()).trimmed() for cell in re.finditer(r"(?:\\\||[^|])+", line))
    cells = [cell for cell in pieces if cell]
    if len(cells) > 1 and re.fullmatch(r"\W*[\dxX]*\W*", cells[0]):
        del cells[0]  # its number or its box
    elif len(cells) > 1 and has_label(f"{cells[0]}:"):
        cells[:2] = [Text.joined(cells[:2], ": ")]
    return Block("paragraph", line.span(), (Text.joined(cells, " | "),)) if cells else None
