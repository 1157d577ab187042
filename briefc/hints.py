"""Choose the rewrite hint in `rules/hints.toml` that fits what was found."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from briefc.rulebook import FOLDER


def hint(rule: str, marked: Sequence[str], sentence: str) -> str:
    """The first hint that fits the marked words, else the sentence, else the rule's last."""
    hints = _hints()[rule]
    for key, text in (*(("words", words) for words in marked), ("about", sentence)):
        padded = f" {' '.join(re.findall(r'[a-z0-9%]+', text.lower()))} "
        for entry in hints:
            stems = entry[key].split(", ") if key in entry else []
            # A final `*` lets a word go on: "quick*" covers "quickly".
            if any(f" {stem} ".replace("* ", "") in padded for stem in stems):
                return str(entry["help"])
    return str(hints[-1]["help"])


@cache
def _hints() -> dict[str, list[dict[str, Any]]]:
    import tomllib

    with open(os.path.join(FOLDER, "hints.toml"), "rb") as file:
        return tomllib.load(file)
