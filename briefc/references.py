"""Mentions of criteria and tasks by number, as in "Criteria 2–4" or "Tasks 2, 3 and 5"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from briefc.text import CODE_SPAN

_ID = r"#?\d{1,4}[a-z]?\b(?!\.\d|%)"
_LIST = rf"{_ID}(?:(?:,?\s+(?:and|or|&|to|through)\s+|\s*[,/–-]\s*){_ID})*"
_NOUNS = {"criterion": ("criterion", "criteria"), "task": ("task", "tasks")}


class Reference(NamedTuple):
    start: int
    end: int
    noun: str  # as written; empty for a label that stands alone, such as "AC2"
    ids: tuple[str, ...]  # with ranges spelled out


def find_references(text: str, kind: str = "criterion") -> Iterator[Reference]:
    """The mentions in `text`, outside code. `kind` is "criterion" or "task"."""
    one, many = _NOUNS[kind]
    label = r"|\b(?P<label>(?-i:AC|SC)-?\d{1,4})\b" if kind == "criterion" else ""
    pattern = (
        rf"{CODE_SPAN}|\b(?P<one>{one})\s+(?P<id>{_ID}(?:\s+(?:and|or)\s+{_ID}(?=\s*[.,;)]|$))?)"
        rf"|\b(?P<many>{many})\s+(?P<ids>{_LIST}){label}"
    )
    for found in re.finditer(pattern, text, re.IGNORECASE):
        if noun := found["one"] or found["many"]:
            yield Reference(*found.span(), noun, _spelled_out(found["id"] or found["ids"]))
        elif not found["ticks"]:
            yield Reference(*found.span(), "", (found["label"],))


def renumbered(
    text: str, new_ids: Mapping[str, Sequence[str]], kind: str = "criterion"
) -> Iterator[tuple[int, int, str]]:
    """Replacements (start, end, text) that make each mention name the new ids."""
    one, many = _NOUNS[kind]
    for reference in find_references(text, kind):
        ids = [new for old in reference.ids for new in new_ids.get(old, [old])]
        if ids != list(reference.ids):
            listed = ids[0] if len(ids) == 1 else f"{', '.join(ids[:-1])} and {ids[-1]}"
            noun = one if len(ids) == 1 else many
            if reference.noun or ids[0][0].isdigit():
                listed = f"{noun if reference.noun[:1].islower() else noun.title()} {listed}"
            yield reference.start, reference.end, listed


def with_new_ids(text: str, new_ids: Mapping[str, Sequence[str]], kind: str = "criterion") -> str:
    pieces, position = [], 0
    for start, end, replacement in renumbered(text, new_ids, kind):
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])


def _spelled_out(written: str) -> tuple[str, ...]:
    ids: list[str] = []
    for through, name in re.findall(r"(?:([–-]|to|through)\s*)?#?(\d+[a-z]?)", written):
        if through and ids[-1].isdigit() and name.isdigit() and int(name) - int(ids[-1]) < 100:
            ids += map(str, range(int(ids[-1]) + 1, int(name)))
        ids.append(name)
    return tuple(ids)
