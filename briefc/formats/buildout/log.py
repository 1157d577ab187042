"""What a Round Log says about rounds and judge passes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefc.runs.log_entries import Entry, entries_in
from briefc.text import Span, Text, prose

LAST_ROUND = 4
HOW_TO_LOG = "`- Round 1: what closed. Judge: 3/4 pass.`"
_ROUND = r"(?i)\W{0,4}(?:round|runde|ronda|第)\s*#?(\d{1,4})(?!\d)"
_BEFORE_THE_RUN = (
    r"(?i)\W{0,4}(?:pre\W?(?:loop|run|lock|build)|build review|before the (?:run|lock))"
)
_JUDGE = r"(?:judg(?:e|ed|ing|e?ment)|verdict|判定|评审|裁判|判決|urteil|veredicto|вердикт)"
_MAY_JUDGE = rf"{_JUDGE}|criteri|\d[\W_]{{,9}}pass|c\d|\|"
_FRACTION = r"(?<![\d./])(\d{1,3})\s*(?:/|of|out\s+of)\s*(\d{1,3})(?![\d/]|\.\d)"
_PASS = r"(?:pass(?:e[sd]|ing)?|met|satisfied)\b"
# A fraction is a tally only beside the judge or the criteria: "40/50 requests" is none.
_TALLY = (
    rf"(?i){_JUDGE}(?:\s+pass\b|\s+(?:of\s+)?round\s+\d|\s*\([^()]{{0,60}}\))?"
    r"(?:\W|\b(?:result|ruled|gave|found|passed|pass|fail|again|was|is|at|now)\b){0,12}"
    rf"{_FRACTION}(?!\s+(?!criteri|acceptance|pass|met|with|and|after|on|in|now|but)[a-z])"
    rf"|{_FRACTION}\s+(?:acceptance\s+)?criteria\s+(?:\w+\s+)?{_PASS}"
    rf"|\bcriteria(?:\s+{_PASS})?\W{{1,4}}{_FRACTION}(?!\s+(?!pass|met)[a-z])"
    rf"|(?:\.\s+|^\W{{0,4}}round\s+\d{{1,4}}\W{{1,5}}){_FRACTION}\s+pass\b"
)
_ALL_PASS = (
    rf"(?i)\b(?:all|every|both)\s+(?:\w+\s+){{0,3}}criteri(?:a|on)\s+"
    rf"(?:(?:now|still|are|were|is|have|judged)\s+){{0,2}}{_PASS}"
    rf"|{_JUDGE}\s*[:：—–-]\W{{0,4}}(?:all\s+(?:\w+\s+)?)?{_PASS}(?!\s+(?:is|pending|not|to))"
    rf"|{_JUDGE}\s+passed\s+(?:all|every)\b"
)
_NOT_YET = (
    r"(?i)(?:\b(?:not|until|once|when|if|before|whether|unless|expect|should|previous(?:ly)?)"
    r"|\(round \d)\s+(?:\w+\s+)?$"
)
_ONE_RULING = (
    r"(?im)\bfailing\W{1,4}(?:criteri\w*(?: \d+[a-z]?)?|a?c\d+)"
    rf"|{_JUDGE}(?: pass)?\s*[:：—–-]\W{{0,4}}(?:\d+\s+pass|fail)"
    r"|(?:^|[.;:,|])[\W\d]{0,8}(?:criterion\s+|a?c)\d{1,3}[a-z]?\b(?:\s*\([^()]{0,40}\))?"
    r"(?:\s*[:|—–-]\W{0,4}(?:pass|fail)(?:ed)?\b|\W{1,4}(?-i:PASS|FAIL))"
    r"|^ *\|\s*\d{1,3}[a-z]?\b.{0,300}?\|\W{0,4}(?:pass|fail)\b"
)
_FAILS = r"^Failing\s*:|(?i:fail(?:ed)?)$"
# "Criterion 2: failed uploads are retried" is evidence.
_NO_LONGER = (
    r"(?i)(?<=fail) [a-z]|(?<=failed) [a-z]|[^\n|]{0,200}\b(?:then|now|fixed|in round \d)\b"
)
_JUDGE_LABEL = (
    rf"(?i)(?:^\W{{0,4}}round\s+\d{{1,4}}\W{{1,4}}|^\W{{0,4}}|\.\s+\W{{0,2}})(?:re-?)?{_JUDGE}"
    r"(?:\s+(?:pass|evidence))?\W{0,2}(?:$|[:：]"
    r"(?!\W*(?:not|no\b|none|pending|tbd|todo|to\b|next|skipped|outstanding|awaiting|n/a)))"
)


class Verdict(NamedTuple):
    round: int
    span: Span
    all_pass: bool | None  # None when the criteria are ruled one by one
    tally: tuple[int, int] | None = None  # passed, total
    fails: bool = False  # a ruling with no tally, against one criterion or the whole


class RoundLog(NamedTuple):
    rounds: dict[int, Span]  # where each numbered round is first named
    verdicts: list[Verdict]  # in the order of their rounds
    judged: set[int]  # rounds with a judge entry, even one that gives no verdict

    @property
    def last(self) -> Verdict | None:
        """The latest verdict on the criteria as a whole, if the latest judged round has one."""
        latest = [v for v in self.verdicts if v.round == self.verdicts[-1].round]
        return next((v for v in reversed(latest) if v.all_pass is not None), None)

    @property
    def standing_failure(self) -> Verdict | None:
        """A ruling of the latest judged round that fails something, if no later one passes it."""
        failing: dict[str, Verdict] = {}
        for verdict in (v for v in self.verdicts if v.round == self.verdicts[-1].round):
            about = "".join(re.findall(r"\d+[a-z]?", verdict.span.written)[:1])
            if verdict.fails:
                failing[about] = verdict
            elif verdict.all_pass:
                failing.clear()
            elif verdict.all_pass is None:
                failing.pop(about, None)
        return next(iter(failing.values()), None)


def read_log(log: Text | None) -> RoundLog:
    found = RoundLog({}, [], set())
    if not log:
        return found
    current = 0
    for entry in entries_in(log):
        if named := re.match(_ROUND, entry.text):
            current = int(named[1])
            found.rounds.setdefault(current, log.span(entry.start, entry.start + named.end()))
        if (named and not current) or re.match(_BEFORE_THE_RUN, entry.text):
            continue
        # Most entries are about the work, and trying every pattern on them is slow.
        if not re.search(_MAY_JUDGE, entry.text.lower()):
            continue
        # In a log that numbers no rounds, each verdict is a round of its own.
        number = current or len(found.judged) + 1
        verdicts = list(_verdicts(log, entry, number))
        if not current and found.judged and all(v.all_pass is None for v in verdicts):
            continue
        found.verdicts.extend(verdicts)
        if verdicts or re.search(_JUDGE_LABEL, prose(entry.text)):
            found.judged.add(number)
    found.verdicts.sort(key=lambda verdict: (verdict.round, verdict.span.start))
    return found


def _verdicts(log: Text, entry: Entry, number: int) -> Iterator[Verdict]:
    # Emphasis becomes space, so that offsets hold.
    text = re.sub(r"[*_]", " ", prose(entry.text))

    def place(found: re.Match[str]) -> Span:
        start = found.end() - len(found[0].lstrip(". \n"))
        return log.span(entry.start + start, entry.start + found.end())

    def is_claimed(found: re.Match[str]) -> bool:
        return not re.search(_NOT_YET, text[max(0, found.start() - 30) : found.start()])

    for found in filter(is_claimed, re.finditer(_TALLY, text)):
        passed, total = (int(group) for group in found.groups() if group)
        if passed <= total:
            yield Verdict(number, place(found), passed == total, (passed, total))
    for found in filter(is_claimed, re.finditer(_ALL_PASS, text)):
        if not re.match(r"(?i)\W{0,3}(?:\d|except|but|apart|save)", text[found.end() :][:12]):
            yield Verdict(number, place(found), True)
        else:
            yield Verdict(number, place(found), None)
    for ruling in re.finditer(_ONE_RULING, text):
        fails = re.search(_FAILS, ruling[0]) and not re.compile(_NO_LONGER).match(
            text, ruling.end()
        )
        yield Verdict(number, place(ruling), None, fails=bool(fails))
