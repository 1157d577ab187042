"""Make unlabelled variants of known rows, for a teacher to label.

A small student learns where the teacher's lines run only if it sees text on both sides of them.
"""

import random
import re
from collections import defaultdict

from torch.nn.functional import normalize

from training.corpus import Row
from training.tagger import Tagger

NEIGHBOURS = 40
_JOINT = re.compile(r"(?:[,;] and |[,;] | and |\. )")
_JOINTS = (", ", ", and ", "; ", " and ", ". ", " — ", ", while ", ", then ", ", with ", " when ")


class Varier:
    def __init__(self, rows: list[Row], student: Tagger, seed: int) -> None:
        self._rng = random.Random(seed)
        ids = [i for i, entry in enumerate(student.entries) if re.fullmatch("[a-z]{4,}", entry)]
        self._words = [student.entries[i] for i in ids]
        self._vectors = normalize(student.encoder.get_input_embeddings().weight[ids])
        self._index = {word: i for i, word in enumerate(self._words)}
        self._nearest: dict[str, list[int]] = {}
        self._rows = [row for row in rows if row.stratum != "joined"]
        self._marked = [
            row for row in self._rows if row.spans.get("feel") or row.spans.get("score")
        ]
        self._long = [row for row in self._rows if _JOINT.search(row.text) and len(row.words) > 14]
        self._by_ending = defaultdict(list)
        for row in self._marked:
            for start, end in _marks(row):
                self._by_ending[row.text[end - 2 : end]].append(row.text[start:end])
        self._tails = defaultdict(list)
        for row in self._rows:
            words = row.text.split()
            for i in range(1, len(words) - 1):
                self._tails[words[i]].append((words, i))

    def variants(self, count: int) -> list[Row]:
        makers = {
            self._swap_mark: 1,
            self._reword_mark: 2.5,
            self._drop_mark: 0.7,
            self._reword: 2.5,
            self._cross: 5,
            self._reclause: 3,
        }
        texts = (make() for make in self._rng.choices([*makers], [*makers.values()], k=count))
        rows = (Row(text, "variant") for text in dict.fromkeys(texts))
        return [row for row in rows if 2 < len(row.words) < 90]

    def _around_mark(self) -> tuple[str, str, str]:
        row = self._rng.choice(self._marked)
        start, end = self._rng.choice(_marks(row))
        return row.text[:start], row.text[start:end], row.text[end:]

    def _swap_mark(self) -> str:
        """Another row's deciding words, with the same ending so that the grammar tends to hold."""
        before, mark, after = self._around_mark()
        return before + self._rng.choice(self._by_ending[mark[-2:]]) + after

    def _neighbour(self, word: str) -> str:
        if word not in self._index:
            return word
        if word not in self._nearest:
            likeness = self._vectors @ self._vectors[self._index[word]]
            self._nearest[word] = likeness.topk(NEIGHBOURS).indices[1:].tolist()
        return self._words[self._rng.choice(self._nearest[word])]

    def _reword_mark(self) -> str:
        """Words near the deciding ones, which pass on what the teacher knows of rarer words."""
        before, mark, after = self._around_mark()
        return before + " ".join(map(self._neighbour, mark.split())) + after

    def _reword(self) -> str:
        words = self._rng.choice(self._rows).text.split()
        return " ".join(self._neighbour(w) if self._rng.random() < 0.3 else w for w in words)

    def _drop_mark(self) -> str:
        before, mark, after = self._around_mark()
        return before + self._rng.choice(("", "", f'"{mark}"', f"`{mark}`")) + after

    def _cross(self) -> str:
        """The start of one row and the end of another, spliced at a word that they share."""
        words = self._rng.choice(self._rows).text.split()
        at = self._rng.randrange(len(words))
        other, start = self._rng.choice(self._tails.get(words[at]) or [(words, at)])
        return " ".join(words[:at] + other[start:])

    def _reclause(self) -> str:
        """A long row with one clause more, one fewer, or joined in another way."""
        clauses = _JOINT.split(text := self._rng.choice(self._long).text.rstrip("."))
        joints = [*_JOINT.findall(text), ""]
        at = self._rng.randrange(len(clauses))
        change = self._rng.randrange(3)
        if change == 0 and len(clauses) > 1:
            del clauses[at], joints[max(at - 1, 0)]
        elif change == 1:
            clauses.append(_JOINT.split(self._rng.choice(self._long).text)[0])
            joints.insert(-1, self._rng.choice(_JOINTS))
        else:
            joints[:-1] = [self._rng.choice(_JOINTS)] * (len(joints) - 1)
        return "".join(clause + joint for clause, joint in zip(clauses, joints, strict=True))


def _marks(row: Row) -> list[tuple[int, int]]:
    return [*row.spans.get("feel", ()), *row.spans.get("score", ())]
