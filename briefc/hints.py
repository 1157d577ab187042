"""Choose the rewrite hint in `rules/hints.toml` that fits what was found."""

import os
import re
from collections.abc import Sequence
from functools import cache

from briefc.rulebook import FOLDER

_MOST = 3


def hint(rule: str, marked: Sequence[str], sentence: str) -> str:
    """The first hint that fits the marked words, else the sentence, else the rule's last."""
    hints, whole = _hints()[rule], _padded(sentence)
    for key, text in (*(("words", _padded(words)) for words in marked), ("about", whole)):
        for entry in hints:
            fits = key in entry and _has_any(text, entry[key])
            if fits and ("only" not in entry or _has_any(whole, entry["only"])):
                return entry["help"]
    return hints[-1]["help"]


def hint_for_each(rule: str, marked: Sequence[str], sentence: str) -> str:
    """As `hint`, but "fast" and "intuitive" in one sentence each get their own."""
    fitting: dict[str, str] = {}
    for words in marked[:_MOST]:
        fitting.setdefault(hint(rule, [words], sentence), words)
    if len(fitting) > 1:
        fitting.pop(hint(rule, [], sentence), None)  # The general hint adds nothing to the others.
    if len(fitting) < 2:
        return hint(rule, marked, sentence)
    return " ".join(f'For "{words}": {h[0].lower()}{h[1:]}' for h, words in fitting.items())


def _padded(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9%]+', text.lower()))} "


def _has_any(padded: str, listed: str) -> bool:
    # A final `*` lets a word go on: "quick*" covers "quickly".
    return any(f" {stem} ".replace("* ", "") in padded for stem in listed.split(", "))


@cache
def _hints() -> dict[str, list[dict[str, str]]]:
    import tomllib

    with open(os.path.join(FOLDER, "hints.toml"), "rb") as file:
        return tomllib.load(file)
