"""A Buildout's own rules: whether its status and bookkeeping are borne out by its text."""

import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.findings import Problem
from briefc.formats import Parsed
from briefc.formats.buildout import grammar, rounds, sections
from briefc.formats.buildout.header import STATUSES, value_span, word
from briefc.formats.buildout.log import RoundLog, read_log
from briefc.formats.outline import Outline
from briefc.runs.progress import tracked_tasks

# Each required key: how its value has to start, and a line to show.
_REQUIRED = {
    "Created": (r".*\d", "`Created: YYYY-MM-DD`"),
    "Status": (r".*\w", "`Status: PENDING`"),
    "Approved": (r"[\W_]*(?:yes|no)(?![^\W_])", "`Approved: No` or `Approved: Yes`"),
    "Rounds": (r"[*_`\"']*\d{1,9}(?![^\W_])", "`Rounds: 0`, and count each judge pass"),
    "Worktree": (r"[\W_]*(?:yes|no)(?![^\W_])", "`Worktree: No` or `Worktree: Yes`"),
    "Type": (r".*\w", "`Type: Build`"),
}


def gates(parsed: Parsed, outline: Outline) -> Iterator[Problem]:
    brief, document = parsed.brief, parsed.documents[0]
    yield from _header(brief)
    log = read_log(brief.run.log)
    yield from _status(parsed, log)
    yield from rounds.check(brief, log)
    described = sections.task_sections(outline)
    yield from sections.check(brief, document, described)
    yield from grammar.check(brief, document, described)


def _header(brief: Brief) -> Iterator[Problem]:
    header = dict(brief.header)
    for key, (start, example) in _REQUIRED.items():
        value = header.get(key)
        if not value or not re.match(start, value, re.IGNORECASE):
            message = f"The header has no `{key}:` line"
            if value is not None:
                message = f"The header's `{key}:` line has no usable value"
            help = f"Above the first `##` heading, write {example}."
            yield Problem("missing-header", "warning", value_span(brief, key), message, help)


def _status(parsed: Parsed, log: RoundLog) -> Iterator[Problem]:
    brief = parsed.brief
    status = word(brief.run.status).upper()
    if status and status not in STATUSES:
        yield Problem(
            "unknown-status",
            "warning",
            value_span(brief, "Status"),
            f"`{brief.run.status}` is not a status",
            "Write `PENDING` while work is open (`Approved: Yes` is what locks the contract), "
            "`COMPLETE` when every task is ticked, and `VERIFIED` once that is earned.",
        )
    if status == "COMPLETE":
        for task in tracked_tasks(brief):
            if not task.done:
                yield Problem(
                    "early-complete",
                    "error",
                    task.span,
                    f"The status is COMPLETE, but Task {task.id} is still open",
                    "Set `Status: PENDING` until every task is ticked.",
                    subject=task.title,
                )
    # Most Buildouts that are linted have no record yet, and need none of its patterns compiled.
    if status == "VERIFIED":
        from briefc.formats.buildout.earning import assess

        assessment = assess(parsed, log)
        for problem in (*assessment.shortfalls, *assessment.doubts):
            if problem.rule == "unearned-verified":
                problem = problem._replace(message=f"VERIFIED is not earned. {problem.message}")
            yield problem
    elif any(s.name.startswith("verification") for s in parsed.documents[0].sections):
        from briefc.formats.buildout.earning import result_problems
        from briefc.formats.buildout.record import read_record

        # An open run may have failing commands, but it still has to call them that.
        for problem in result_problems(read_record(parsed.documents[0])):
            if problem.rule == "softened-result":
                yield problem._replace(severity="warning")
