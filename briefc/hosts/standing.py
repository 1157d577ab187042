"""How a run stands: what keeps its agent from stopping, or what its user should be told."""

import os
import re
from typing import NamedTuple

from briefc import formats
from briefc.baselines import brief_in
from briefc.brief import Brief
from briefc.errors import FileError
from briefc.formats.buildout.ending import ending
from briefc.formats.buildout.header import word
from briefc.hosts.locks import first_locked
from briefc.hosts.store import checksum
from briefc.reporters.terminal import harmless, one_line
from briefc.runs.changes import drift
from briefc.runs.progress import Progress, tracked_tasks
from briefc.runs.verification import unearned
from briefc.sources import read_source

_ENDINGS = {
    "disabled": "ended with verification switched off",
    "capped": "ended at its fourth round",
    "blocked": "ended blocked on something outside the run",
    "unachievable": "ended with criteria shown unachievable",
}
_ENDING_A_BUILDOUT = """\
Carry on with that, or end the run honestly, in one of these ways:
- Verified: a judge pass ticks every criterion, `## Verification Record` and `## Not Verified` \
are written, and the status is `VERIFIED`. `briefc verify` shows what is missing.
- Capped: the fourth round is judged and logged, and the status is `PENDING`.
- Blocked by something outside the run: the status is `PENDING`, and the Round Log's last entry \
is `- Blocked: <the cause>`.
- Unachievable, after two different mechanisms: the same, with `- Unachievable: <what was tried, \
and the blocker>`.
Running low on context is no ending, and a criterion is never reworded to reach one."""
_ENDING_A_PLAN = """\
Carry on with that and record it, or end the run honestly: if the rest waits on something outside \
the run or cannot be done, make the file's last line `Blocked: <the cause>` or `Unachievable: \
<what was tried, and the blocker>`."""
_ENDING_A_BUILD = """\
Carry on with that and record it, or end the run honestly: set its status to `PAUSED`, and tell \
the user what blocks it."""


class Standing(NamedTuple):
    checksum: int | None  # None when the brief could not be read
    line: str = ""  # for the status line
    progress: int = 0  # grows with each tick and round
    verdict: str = ""  # follows the file's name; for the user, unless something is open
    still_open: tuple[str, ...] = ()
    way_out: str = ""


def standing_of(parsed: formats.Parsed) -> Standing:
    run = Progress.of(parsed.brief)
    standing = Standing(
        checksum("".join(document.source.raw for document in parsed.documents)),
        "" if run.phase == "verified" else one_line(run.line),
        run.tasks_done + run.criteria_done + (run.rounds or 0),
    )
    if run.format == "buildout":
        (verdict, still_open), way_out = _of_buildout(parsed), _ENDING_A_BUILDOUT
    else:
        verdict, still_open = _of_other(parsed.brief)
        way_out = _ENDING_A_PLAN if parsed.brief.run.locked else _ENDING_A_BUILD
    items = tuple(harmless(" ".join(item.split())) for item in still_open)
    return standing._replace(verdict=verdict, still_open=items, way_out=way_out)


def read_again(paths: list[str]) -> Standing:
    present = [path for path in paths if os.path.lexists(path)]
    if not present:
        return Standing(None, verdict="is gone")
    try:
        return standing_of(formats.read([read_source(path) for path in present], named=False))
    except FileError as error:
        return Standing(None, verdict=f"could not be checked ({harmless(error.cause)})")


def _of_buildout(parsed: formats.Parsed) -> tuple[str, list[str]]:
    brief, first = parsed.brief, first_locked(parsed.brief)
    claims_verified = word(brief.run.status) == "verified"
    if first is None:
        return "says VERIFIED, but was never locked" if claims_verified else "", []
    # Only a plain "No" unlocks: deleting the line does not.
    if word(dict(brief.header).get("Approved")) == "no":
        return "was unlocked", []
    locked = None if first.raw == brief.source.raw else brief_in(first)
    if claims_verified:
        reasons = unearned(parsed, locked)
        return "says VERIFIED, which it has not earned" if reasons else "", reasons
    drifted = [problem.message for problem in drift(locked, brief)] if locked else []
    if ended := ending(parsed):
        return _ENDINGS[ended] + (", and drifted from its locked contract" if drifted else ""), []
    criteria = [
        f"Criterion {criterion.id}{' (oracle)' if criterion.oracle else ''}: {criterion.text}"
        for criterion in brief.criteria
        if not criterion.done
    ]
    still_open = [*drifted, *_open_tasks(brief), *criteria] or unearned(parsed, locked)
    return "is not finished", still_open or ["All is recorded, but the status is not `VERIFIED`."]


def _of_other(brief: Brief) -> tuple[str, list[str]]:
    """Another workflow holds its agent where it records that a plan is agreed and under way."""
    status = word(brief.run.status)
    if first_locked(brief):
        return "is no longer a Buildout", []
    if status not in (("pending", "complete", "verified") if brief.run.locked else ("building",)):
        return "", []
    last_line = brief.source.text.rstrip().rpartition("\n")[2]
    if closing := re.match(r"(?i)\W*(blocked|unachievable)[*_]*:\W*\w", last_line):
        return _ENDINGS[closing[1].lower()], []
    still_open = _open_tasks(brief)
    if not still_open and brief.run.locked and status != "verified":
        still_open = ["Verification: every task is ticked, but the status is not `VERIFIED`."]
    return "is not finished" if still_open else "", still_open


def _open_tasks(brief: Brief) -> list[str]:
    return [f"Task {task.id}: {task.title}" for task in tracked_tasks(brief) if not task.done]
