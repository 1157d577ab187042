"""Text that remembers where in which file it was written."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

# One character for one, so that an offset means the same before and after.
_TYPOGRAPHY = {"\xa0": " ", "\u2007": " ", "\u202f": " ", "‘": "'", "’": "'", "“": '"', "”": '"'}
CODE_SPAN = r"(?<!`)(?P<ticks>`{1,8})(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
# Each branch starts with its own character, which lets `re` skip to the next one.
_MARKUP = r"`|\*(?<![\w*]\*)\**(?=[\w`])|\*(?<=[\w`.]\*)\**(?![\w*])|_(?<!\w_)_*|_(?<!__)_*\b"
# The first look-ahead only spares trying every branch at every character.
_QUOTED = re.compile(
    rf"""(?=[`"':])(?:{CODE_SPAN}|"[^"\n]{{1,400}}"|(?<!\w)'[^'\n]{{1,80}}'(?!\w)|://\S+\w)"""
)


def fold(text: str) -> str:
    """`text` with no-break spaces and curly quotes made plain, at the same offsets."""
    if not text.isascii():
        for fancy, plain in _TYPOGRAPHY.items():
            text = text.replace(fancy, plain)
    return text


def prose(text: str) -> str:
    """`text` with code, quotations and addresses overwritten by `x`, at the same offsets."""
    return _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), fold(text))


def gist(text: str) -> str:
    """What stays the same when a sentence is re-wrapped, emphasised or retyped."""
    plain = re.sub(_MARKUP, "", fold(text))
    return " ".join(plain.casefold().split()).rstrip(".")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


class Source:
    """A file's content. `raw` is as saved; `text` has LF line ends and no byte order mark."""

    def __init__(self, path: str, raw: str) -> None:
        self.path = path
        self.raw = raw
        self.text = raw.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset into `text`, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> "Span":
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)


class Span(NamedTuple):
    """A stretch of `source.text`; `end` is exclusive."""

    source: Source
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]


class Text(str):
    """A string gathered from stretches of one source, able to say where each character was.

    Methods of `str` return plain strings; `part`, `trimmed` and `joined` keep the positions.
    """

    source: Source
    _runs: tuple[tuple[int, int], ...]  # (offset in this string, offset in the source)

    def __new__(cls, value: str, source: Source, runs: tuple[tuple[int, int], ...]) -> "Text":
        text = super().__new__(cls, value)
        text.source = source
        text._runs = runs
        return text

    def __getnewargs__(self) -> tuple[str, Source, tuple[tuple[int, int], ...]]:  # type: ignore[override]
        return str(self), self.source, self._runs

    @classmethod
    def at(cls, source: Source, start: int, end: int) -> "Text":
        return cls(source.text[start:end], source, ((0, start),))

    @classmethod
    def given(cls, value: str, origin: str) -> "Text":
        """Text that came from an option or an argument, on one line."""
        source = Source(origin, " ".join(line.strip() for line in value.strip().splitlines()))
        return cls.at(source, 0, len(source.text))

    @classmethod
    def joined(cls, pieces: Iterable["Text"], separator: str = " ") -> "Text":
        """One or more pieces of the same source as one text."""
        parts = list(pieces)
        runs: list[tuple[int, int]] = []
        length = 0
        for piece in parts:
            runs += [(length + inner, outer) for inner, outer in piece._runs]
            length += len(piece) + len(separator)
        return cls(separator.join(parts), parts[0].source, tuple(runs))

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `self[start:end]` stands in the source."""
        end = len(self) if end is None else end
        first = self._locate(start)
        return Span(self.source, first, self._locate(end - 1) + 1 if end > start else first)

    def part(self, start: int, end: int | None = None) -> "Text":
        end = len(self) if end is None else end
        later = ((inner - start, outer) for inner, outer in self._runs if start < inner < end)
        return Text(self[start:end], self.source, ((0, self._locate(start)), *later))

    def trimmed(self) -> "Text":
        start = len(self) - len(self.lstrip())
        return self.part(start, max(start, len(self.rstrip())))

    def _locate(self, offset: int) -> int:
        inner, outer = self._runs[bisect_right(self._runs, offset, key=lambda run: run[0]) - 1]
        return min(outer + offset - inner, len(self.source.text))
