"""The rule pages in `rules/`: the one list of rules, and what users read about each."""

import os
from functools import cache
from typing import NamedTuple

from briefc.errors import BriefcError, unknown
from briefc.folders import data_folder

FOLDER = data_folder("rules")


class Page(NamedTuple):
    name: str
    summary: str
    level: str  # starts with the highest severity that the rule gives
    why: str  # the first paragraph under "Why"
    markdown: str


@cache
def rule_names() -> list[str]:
    return sorted(name.removesuffix(".md") for name in os.listdir(FOLDER) if name.endswith(".md"))


@cache
def page(name: str) -> Page:
    if name not in rule_names():
        raise BriefcError(unknown("rule", name, rule_names()))
    with open(os.path.join(FOLDER, f"{name}.md"), encoding="utf-8") as file:
        markdown = file.read()
    paragraphs = [" ".join(paragraph.split()) for paragraph in markdown.split("\n\n")]
    why = paragraphs[paragraphs.index("## Why") + 1]
    return Page(name, paragraphs[1], paragraphs[2].removeprefix("Level: "), why, markdown)
