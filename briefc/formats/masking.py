"""Blank what a reader of the rendered page would not see, keeping every offset."""

import re

from briefc.text import CODE_SPAN, Source, Span, fold

_FRONT_MATTER = re.compile(
    r"\s*(?P<rule>---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)?[\w\"'-]+ ?[:=])"
    r"(?s:.*?)\n(?:(?P=rule)|\.\.\.)[ \t]*(?:\n|\Z)"
)
# White space that Python's `strip` knows but Markdown does not, and marks of no width.
_ODD_SPACE = re.compile(r"[\v\f\x1c-\x1f\x85\u1680\u2000-\u200b\u2028\u2029\u205f\u3000\ufeff]")
_TYPED_BULLET = re.compile(r"(?m)^([ \t]*)[•◦▪‣·●○■–—](?=[ \t])")
# Autocorrect makes a long dash or an arrow of a comment's hyphens.
SUPPRESSION = r"<!(?:--|[—–])\s*(?i:briefc)[:\s-]"
SUPPRESSION_END = r"(?:-->|[—–]>|-?→)"
_NEXT_BLOCK = r"\n[ \t>]*(?:\n|[-*+] |\d+[.)] |#)|\Z"


def mask(source: Source) -> tuple[str, tuple[Span, ...], Span | None]:
    """The visible text, the HTML comments, and the front matter."""
    text = _ODD_SPACE.sub(" ", fold(source.text))
    if not text.isascii():
        text = _TYPED_BULLET.sub(r"\1-", text)
    # Jira's headings, as in `h2. Acceptance Criteria`.
    text = re.sub(r"h(?<!.h)([1-6])\.(?= )", lambda found: f"{'#' * int(found[1]):3.3}", text)
    found = _FRONT_MATTER.match(text)
    front_matter = Span(source, 0, found.end()) if found else None
    comments = _comments(source, text, found.end() if found else 0) if "<!" in text else []
    pieces, end = [], 0
    for hidden in [front_matter, *comments] if front_matter else comments:
        blanked = "\n".join(" " * len(line) for line in hidden.written.split("\n"))
        pieces += [text[end : hidden.start], blanked]
        end = hidden.end
    return "".join([*pieces, text[end:]]), tuple(comments), front_matter


def _comments(source: Source, text: str, position: int) -> list[Span]:
    """Comments are found before blocks, since one may hide the middle of a list."""
    opening = re.compile(
        rf"(?m)^[ \t>]*(?P<fence>`{{3,}}(?!.*`)|~{{3,}})|{CODE_SPAN}"
        rf"|(?<!\\)(?:(?P<ours>{SUPPRESSION}\s*(?i:ignore))|<!--)"
    )
    comments = []
    last_close = text.rfind("-->")
    while found := opening.search(text, position):
        position = found.end()
        if fence := found["fence"]:
            closing = re.compile(rf"\n[ \t>]*{fence}+[ \t]*$", re.MULTILINE).search(text, position)
            position = closing.end() if closing else len(text)
        elif found["ours"]:
            position = _suppression_end(text, found.start())
            comments.append(Span(source, found.start(), position))
        elif not found["ticks"] and last_close >= position - 2:
            position = text.index("-->", position - 2) + 3
            comments.append(Span(source, found.start(), position))
    return comments


def _suppression_end(text: str, start: int) -> int:
    """Left unclosed, it ends with its indented lines: it must neither leak nor hide a criterion."""
    # As in Markdown, only a comment that starts its line can hold a list or a blank line.
    in_line = text[text.rfind("\n", 0, start) + 1 : start].strip()
    limit = _NEXT_BLOCK if in_line else r"\Z"
    stop = re.compile(rf"(?P<close>-->|{SUPPRESSION_END}(?=[ \t]*(?:\n|\Z)))|<!|{limit}")
    found = stop.search(text, start + len("<!--"))
    assert found
    if found["close"]:
        return found.end()
    unwrapped = re.compile(rf"\n(?![ \t])|{_NEXT_BLOCK}").search(text, start, found.start())
    return (unwrapped or found).start()
