"""Turn a criterion's inline Markdown into plain words that remember where they came from.

Training and run time both read text through `read_words`, so decoration never reaches the model.
Every pattern is bounded or anchored, to keep the time linear on any input.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

# The start of a code span shows what kind of thing it is; the rest only costs time.
CODE_WORDS = 12
# Stands in for a project's own term: a name that says nothing about quality.
NAME = "Acme"


class Kind(IntEnum):
    PROSE = 0
    CODE = 1
    QUOTED = 2
    TERM = 3


class Word(NamedTuple):
    """A word, number or punctuation mark."""

    text: str
    start: int
    end: int
    kind: Kind
    glued: bool
    """No space before it, which tells `setup.py` from the end of a sentence."""


_LABEL = re.compile(
    r"""(?:[^\w`"“'(<&]|_){0,12}
    (?: \[[ xX]\]
      | (?i:criterion|criteria)\s?\#?\d+[a-z]?(?=[\s*_\]]*[-–—:.(\[)])
      | (?![pP]\d\d\b|F1\b)[A-Z]{1,5}[- ]?\d+(?:\.\d+)*[a-z]?
        (?=[*_\]]*(?::|\.\s|\s[-–—]\s|\s?[(\[](?i:oracle)))
      | [A-Z]{2,4}-\d{3}(?=[*_\]]*\s)
      | \(?[AS]C[- ]?\d+[a-z]?(?=[\])])
      | \d{1,2}(?:\.\d{1,3})+(?=[*_.]*\s+[*_]*[A-Z][a-z])
      | \d{1,2}[a-z]?(?=[*_]*[.:)][*_]*\s)
      | \d\ufe0f?\u20e3
      | (?i:oracle)(?=[*_]*(?::|\s[-–—]\s))
    )""",
    re.VERBOSE,
)
_TAGS = "a|abbr|b|big|br|cite|del|div|em|font|i|img|ins|li|mark|p|s|small|span|strong|sub|sup|u|wbr"
_TOKEN = re.compile(
    rf"""(?P<space>\s+|<br\s?/?>)
    | (?P<url><?https?://[^\s<>]*[^\s<>.,;:)*_"”]>?)
    | (?P<word>[^\W_](?:[^\W_]|[\u0300-\u036f])*)
    | (?<!`)(?P<ticks>`{{1,3}})(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
    | <(?P<tag>code|kbd|tt|samp)>(?P<tagged>.{{1,300}}?)</(?P=tag)>
    | (?P<entity>&\#?\w{{2,8}};)
    | (?P<markup>
        [(\[][*_]{{0,2}}(?:the\s)?oracle[*_]{{0,2}}[)\]]
      | <!--.{{0,500}}?-->
      | \[\^[\w-]{{1,30}}\] | (?<!\S)==(?=[^\W\d]) | (?<=[\w.])==(?![^\s.,;])
      | </?(?:{_TAGS})(?:\s[^<>]{{0,300}})?/?>
      | \]\((?:[^()]|\([^()]{{0,100}}\)){{0,500}}\) | \]\[[^\[\]]{{0,80}}\] | !?\[ | \]
      | (?<!\w):[a-z][a-z0-9_+-]{{1,30}}:(?!\w)
      | ~~ | [*\\] | (?<![^\W_])_ | _(?![^\W_])
    )
    | .""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_CODE_TOKEN = re.compile(r"[^\W_]+|\S")
_PLAIN = str.maketrans("“”„«»‘’‐‑−–➜➔⇒", '"""""\'\'---—→→→')
_SILENT_CATEGORIES = frozenset({"So", "Sk", "Cf", "Cc", "Cs", "Co", "Cn", "Mn", "Me"})
_CLOSING = frozenset(",;:)")
_OPENING_NOISE = frozenset(":.)-—•")
_FINAL_NOISE = frozenset(".;,!")


def read_words(text: str, terms: Sequence[str] = ()) -> list[Word]:
    """Read the words of a criterion, without markup, emoji, id label or final full stop."""
    start = 0
    for _ in range(3):  # a checkbox, an id and an oracle mark
        if label := _LABEL.match(text, start):
            start = label.end()
    words = list(_scan(text, start))
    while words and words[-1].text in _FINAL_NOISE:
        words.pop()
    first = 0
    while first < len(words) and _is_opening_noise(words, first):
        first += 1
    words = _mark_quotes(words[first:])
    if words:
        words[0] = words[0]._replace(glued=False)
    return _name_terms(words, tuple(terms)) if terms else words


def _is_opening_noise(words: list[Word], index: int) -> bool:
    """Tell what a label or bullet leaves behind from the start of `--flag` or `.env`."""
    return words[index].text in _OPENING_NOISE and not any(
        word.glued for word in words[index + 1 : index + 2]
    )


def _scan(text: str, start: int) -> Iterator[Word]:
    glued = False
    for match in _TOKEN.finditer(text, start):
        group = match.lastgroup
        if group == "markup":
            continue
        if group in ("code", "tagged", "url"):
            yield from _code("url" if group == "url" else match[group], match, glued)
            glued = True
            continue
        token = match[0]
        if group == "entity":
            from html import unescape

            token = unescape(token)
        if group == "space" or token.isspace():
            glued = False
            continue
        if not token.isascii():
            token = token.translate(_PLAIN)
            if token != "°" and unicodedata.category(token[0]) in _SILENT_CATEGORIES:
                continue
        yield Word(token, match.start(), match.end(), Kind.PROSE, glued or token in _CLOSING)
        glued = True


def _code(content: str, match: re.Match[str], glued: bool) -> Iterator[Word]:
    """Every word of a code span stands for the whole span, which is never underlined in part."""
    start, end = match.span()
    yield Word("`", start, end, Kind.CODE, glued)
    content = content.strip()
    for _, token in zip(range(CODE_WORDS), _CODE_TOKEN.finditer(content), strict=False):
        spaced = token.start() > 0 and content[token.start() - 1].isspace()
        yield Word(token[0].translate(_PLAIN), start, end, Kind.CODE, not spaced)
    yield Word("`", start, end, Kind.CODE, True)


def _mark_quotes(words: list[Word]) -> list[Word]:
    marks = [i for i, word in enumerate(words) if word.text == '"' and word.kind is Kind.PROSE]
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        for i in range(opening, closing + 1):
            if words[i].kind is Kind.PROSE:
                words[i] = words[i]._replace(kind=Kind.QUOTED)
    return words


@lru_cache(maxsize=8)
def _term_index(terms: tuple[str, ...]) -> dict[str, list[list[str]]]:
    """The words of each term by its first word, longest term first."""
    index: dict[str, list[list[str]]] = {}
    spelled = ([word.text.casefold() for word in _scan(term, 0)] for term in terms)
    for term in sorted(filter(None, spelled), key=len, reverse=True):
        index.setdefault(term[0], []).append(term)
    return index


def _name_terms(words: list[Word], terms: tuple[str, ...]) -> list[Word]:
    index = _term_index(terms)
    folded = [word.text.casefold() if word.kind is Kind.PROSE else "" for word in words]
    named = []
    i = 0
    while i < len(words):
        word = words[i]
        length = next((len(t) for t in index.get(folded[i], ()) if folded[i : i + len(t)] == t), 0)
        if length:
            word = Word(NAME, word.start, words[i + length - 1].end, Kind.TERM, word.glued)
        named.append(word)
        i += length or 1
    return named
