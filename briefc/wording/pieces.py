"""Turn words into the network's inputs.

This is BERT's WordPiece, written out because it loads in a fifth of the time that the
`tokenizers` library takes, and a cold lint waits for it.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from briefc.wording.words import Kind, Word

# Hashes and long identifiers would otherwise fill the window with noise.
PIECES_PER_WORD = 5
LONGEST_PIECE = 18
SHAPES = 8


class Encoding(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    """What lower-cased pieces lose: capitals, spacing, and being inside code or quotes."""
    firsts: list[int]
    """The position of each word's first piece."""


class Vocabulary:
    def __init__(self, entries: Sequence[str]) -> None:
        self._ids = dict(zip(entries, range(len(entries)), strict=True))
        self._unknown = self._ids["[UNK]"]
        self._ends = self._ids["[CLS]"], self._ids["[SEP]"]
        self._split = lru_cache(maxsize=50_000)(self._split_word)

    def pieces(self, word: Word) -> Sequence[int]:
        return self._split(word.text[: PIECES_PER_WORD * LONGEST_PIECE])

    def encode(self, words: Sequence[Word]) -> Encoding:
        return encode(words, self.pieces, self._ends)

    def _split_word(self, text: str) -> tuple[int, ...]:
        rest = text.lower()
        if not rest.isascii():
            letters = unicodedata.normalize("NFKD", rest)
            rest = "".join(letter for letter in letters if not unicodedata.combining(letter))
        pieces: list[int] = []
        while rest and len(pieces) < PIECES_PER_WORD:
            prefix = "##" if pieces else ""
            for length in range(min(len(rest), LONGEST_PIECE), 0, -1):
                if (piece := self._ids.get(prefix + rest[:length])) is not None:
                    break
            else:
                return (self._unknown,)
            pieces.append(piece)
            rest = rest[length:]
        return tuple(pieces) or (self._unknown,)


def encode(
    words: Sequence[Word], split: Callable[[Word], Sequence[int]], ends: tuple[int, int]
) -> Encoding:
    """Lay the pieces of each word between a start piece and an end piece."""
    pieces, shapes, firsts = [ends[0]], [0], []
    for position, word in enumerate(words):
        firsts.append(len(pieces))
        parts = split(word)
        pieces += parts
        shapes += [_shape(word, position)] * len(parts)
    return Encoding([*pieces, ends[1]], [*shapes, 0], firsts)


def _shape(word: Word, position: int) -> int:
    if word.kind in (Kind.CODE, Kind.QUOTED):
        style = int(word.kind)
    else:
        style = 3 if position and word.text[0].isupper() else 0
    return 2 * style + word.glued
