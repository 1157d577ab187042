import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem
from briefc.text import prose

_STOP = re.compile(r"(?<=[\w)\]%*'])[.!?][*_)]* +(?=[*_(]*(\w))|[。！？](?=(\w))")
_ABBREVIATION = re.compile(
    r"(?i)(?:\b(?:e\.g|i\.e|vs|etc|approx|cf|fig|no|incl|dr|mrs?|ms|st|al|inc|ltd|eq|sec|p|pp)"
    r"|(?<![\w'-])[a-z](?:\.[a-z])*|^\W*\d+)$"
)
_UNIT = re.compile(r"\d (?:ms|sec|[a-z])$")  # "Ms." is a title, but "200 ms." ends a sentence.


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    for criterion in brief.criteria:
        if (start := _second_sentence(criterion.text)) is not None:
            yield Problem(
                "several-sentences",
                "warning",
                criterion.text.span(start),
                f"Criterion {criterion.id} runs to more than one sentence",
                "Make a further claim a criterion of its own, and fold set-up or evidence into "
                "the first sentence.",
                criterion,
                echoes="and-chain",
            )


def _second_sentence(text: str) -> int | None:
    masked = prose(text)
    for stop in _STOP.finditer(masked):
        letter = text[stop.end(stop.lastindex or 0) - 1]
        opens_sentence = not letter.islower() and not letter.isdigit()
        before = masked[max(0, stop.start() - 12) : stop.start()]
        abbreviated = _ABBREVIATION.search(before) and not _UNIT.search(before)
        in_brackets = masked.rfind("(", 0, stop.end()) > masked.rfind(")", 0, stop.end())
        if opens_sentence and not abbreviated and not in_brackets:
            return stop.end()
    return None
