"""Put split chains into a file, and prove by reading it back that nothing else moved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from briefc import formats
from briefc.brief import Brief, Criterion
from briefc.errors import FileError
from briefc.findings import Edit
from briefc.fixing.editing import edited
from briefc.fixing.numbering import BULLET, new_bullets, new_ids
from briefc.formats import Parsed
from briefc.formats.markdown import Block
from briefc.references import Renumbering
from briefc.text import Source, Span, gist

Parts = Mapping[str, Sequence[str]]  # by the id of the criterion that they replace


def with_parts(parsed: Parsed, parts: Parts) -> Parsed | None:
    """The brief with these splits, or None if it would not read back as intended."""
    brief = parsed.brief
    sizes = {name: len(texts) for name, texts in parts.items()}
    ids, bullets = new_ids(brief.criteria, sizes), new_bullets(brief.criteria, sizes)
    renumbering = Renumbering(ids)
    edits = list(_reference_edits(parsed, parts, renumbering))
    expected = []
    for criterion in brief.criteria:
        texts = [renumbering.applied(text) for text in parts.get(criterion.id, [criterion.text])]
        openings = [_opening_edits(criterion, ids, bullets, n) for n in range(len(texts))]
        edits += [*openings[0], *_indent_edits(criterion, bullets)]
        if criterion.id in parts:
            gap = "\n\n" if _is_loose(brief, criterion) else "\n"
            lines = (_opening(criterion, openings[n]) + texts[n] for n in range(1, len(texts)))
            edits.append(Edit(criterion.text.span(), gap.join([texts[0], *lines])))
        details = renumbering.applied(criterion.details or "")
        expected += [
            _essence(criterion._replace(id=name), text, details)
            for name, text in zip(ids[criterion.id], texts, strict=True)
        ]
    after = reread(parsed, edited(brief.source, edits))
    if (
        not after
        or [_essence(c, c.text, c.details or "") for c in after.brief.criteria] != expected
    ):
        return None
    numbers_clash = len({c.id for c in after.brief.criteria}) < len(expected)
    return None if numbers_clash or len(after.brief.tasks) != len(brief.tasks) else after


def reread(parsed: Parsed, source: Source) -> Parsed | None:
    """The brief with one of its files changed, if it is still a brief of the same format."""
    sources = [source if d.source.path == source.path else d.source for d in parsed.documents]
    try:
        after = formats.read(sources, named=True)
    except FileError:
        return None
    return after if after.brief.format == parsed.brief.format else None


def _essence(criterion: Criterion, text: str, details: str) -> tuple[object, ...]:
    marks = criterion.oracle, criterion.done, criterion.guards_misfire
    return criterion.id, gist(text), gist(details), *marks


def _opening_span(criterion: Criterion) -> Span:
    """From the start of the line to the text: indentation, bullet, box, label and marks."""
    source = criterion.span.source
    return Span(source, source.line(criterion.span.line).start, criterion.text.span().start)


def _opening_edits(criterion: Criterion, ids: Parts, bullets: Parts, part: int) -> list[Edit]:
    span, numbers = criterion.span, {}
    if criterion.id in bullets and (found := BULLET.match(span.written)):
        start, end = (span.start + at for at in found.span("counter"))
        numbers[Span(span.source, start, end)] = bullets[criterion.id][part]
    if criterion.label:
        numbers[criterion.label] = ids[criterion.id][part]
    return [Edit(*number) for number in numbers.items()]


def _indent_edits(criterion: Criterion, bullets: Parts) -> Iterator[Edit]:
    """Under "10." a nested line needs one space more than it did under "9."."""
    span, found = criterion.span, BULLET.match(criterion.span.written)
    if criterion.details and found and criterion.id in bullets:
        wider = " " * (len(bullets[criterion.id][0]) - len(found["counter"]))
        for line in re.finditer(r"\n(?= +\S)", span.written) if wider else ():
            yield Edit(Span(span.source, span.start + line.end(), span.start + line.end()), wider)


def _opening(criterion: Criterion, edits: Sequence[Edit]) -> str:
    span = _opening_span(criterion)
    text = span.written
    for (_, start, end), number in sorted(edits, key=lambda edit: -edit.span.start):
        text = text[: start - span.start] + number + text[end - span.start :]
    return re.sub(r"(?s)<!--.*?--> ?", "", text)


def _is_loose(brief: Brief, criterion: Criterion) -> bool:
    """Whether a blank line separates this criterion from its neighbours."""
    at, text = brief.criteria.index(criterion), brief.source.text
    near = brief.criteria[max(0, at - 1) : at + 2]
    gaps = [text[a.text.span().end : b.span.start] for a, b in pairwise(near)]
    return bool(gaps) and all(re.search(r"\n[ \t]*\n", gap) for gap in gaps)


def referring_text(parsed: Parsed, parts: Parts) -> str:
    """The file with all that holds no mention to renumber blanked."""
    document, criteria = parsed.documents[0], parsed.brief.criteria
    hidden = [*map(_opening_span, criteria), *_fences(document.blocks)]
    hidden += [criterion.text.span() for criterion in criteria if criterion.id in parts]
    characters = list(document.visible)
    for _, start, end in hidden:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _reference_edits(parsed: Parsed, parts: Parts, renumbering: Renumbering) -> Iterator[Edit]:
    document, text = parsed.documents[0], referring_text(parsed, parts)
    for start, end, replacement in renumbering.replacements(text):
        yield Edit(Span(document.source, start, end), replacement)
    # A draft may name its oracle by the bare number.
    for found in re.finditer(r"(?im)^\W{0,8}oracle[\s*_:#]{1,8}([0-9]+[a-z]?)\.?[ \t]*$", text):
        if new := renumbering.new_ids.get(found[1]):
            yield Edit(Span(document.source, *found.span(1)), new[0])


def _fences(blocks: Sequence[Block]) -> Iterator[Span]:
    for block in blocks:
        if block.kind == "fence":
            yield block.span
        yield from _fences(block.children)
