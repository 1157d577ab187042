"""A finding's source lines, with the fault underlined."""

from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width

from briefc.findings import Region
from briefc.reporters.terminal import harmless

_ROWS_PER_LINE = 6


def underlined_rows(
    number: int, line: str, marks: Sequence[Region], width: int
) -> Iterator[tuple[str, str]]:
    """A source line as rows of at most `width` characters, each with its row of carets.

    Of a long line, only the rows around the marks are kept.
    """
    margin = len(line) - len(line.lstrip())
    marked = [
        (
            mark.column - 1 if mark.line == number else margin,
            mark.end_column - 1 if mark.end_line == number else len(line.rstrip()),
        )
        for mark in marks
        if mark.line <= number <= mark.end_line
    ]
    rows = list(_wrapped(line, width))
    first = min((start for start, _ in marked), default=0)
    skipped = 0
    if len(rows) > _ROWS_PER_LINE:
        skipped = sum(end <= first for _, end in rows[:-1])
    for index, (start, end) in enumerate(rows[skipped : skipped + _ROWS_PER_LINE], skipped):
        carets = [" "] * (end - start)
        for a, b in marked:
            a, b = max(a, start) - start, min(max(b, a + 1), end) - start
            carets[a:b] = "^" * (b - a) if b > a else carets[a:b]
        text = line[start:end].rstrip()
        if text.isascii() and text.isprintable():
            under = "".join(carets[: len(text)])
        else:
            cells = [harmless(character).replace("\t", "    ") for character in text]
            under = "".join(
                caret * _width(cell) for caret, cell in zip(carets, cells, strict=False)
            )
            text = "".join(cells)
        is_cut = index == skipped + _ROWS_PER_LINE - 1 and end < len(line)
        yield text + (" ..." if is_cut else ""), under.rstrip()


def _wrapped(line: str, width: int) -> Iterator[tuple[int, int]]:
    start = 0
    while len(line) - start > width:
        space = line.rfind(" ", start + width // 2, start + width)
        end = space + 1 if space >= 0 else start + width
        yield start, end
        start = end
    yield start, len(line)


def _width(cell: str) -> int:
    if len(cell) > 1:
        return len(cell)
    return (
        0
        if combining(cell) or cell in "\u200b\u200d\ufe0f"
        else 1 + (east_asian_width(cell) in "WF")
    )
