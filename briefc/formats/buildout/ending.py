"""Whether a run has come to one of its honest ends."""

import re
from typing import Literal

from briefc.formats import Parsed
from briefc.formats.buildout.header import word
from briefc.formats.buildout.log import LAST_ROUND, read_log
from briefc.formats.markdown import Document, walk
from briefc.runs.log_entries import entries_in
from briefc.text import Text, fold

Ending = Literal["verified", "disabled", "capped", "blocked", "unachievable"]
_CLOSING = r"(?i)[*_]*(blocked|unachievable)(?: hand-?back| \([^()]*\))?[*_]* ?[:：]\W*\w"


def ending(parsed: Parsed) -> Ending | None:
    """How the run ended, by its text alone; None while it is open or its VERIFIED is unearned."""
    run = parsed.brief.run
    if word(run.status) == "verified":
        from briefc.formats.buildout.earning import assess

        return None if assess(parsed).shortfalls else "verified"
    if switched_off(parsed.documents[0]):
        return "disabled"
    entries = entries_in(run.log)
    if entries and (closing := re.match(_CLOSING, entries[-1].text)):
        return "blocked" if closing[1].lower() == "blocked" else "unachievable"
    # Reading the verdicts costs the stop guard time, and most logs are short of the last round.
    may_be_last = re.search(r"(?i)round\W*(?:[4-9]|\d\d)", run.log or "")
    judged = read_log(run.log).judged if may_be_last else set()
    return "capped" if max([run.rounds or 0, *judged]) >= LAST_ROUND else None


def switched_off(document: Document) -> Text | None:
    """The `Verification: disabled` line, if there is one."""
    if "disabled" not in document.visible.lower():
        return None
    lines = (line for b in walk(document.blocks) if b.kind != "fence" for line in b.lines)
    pattern = r"(?i)[*_`]*verification[*_]*:[*_\s]*disabled\b"
    return next((line for line in lines if re.match(pattern, fold(line))), None)
