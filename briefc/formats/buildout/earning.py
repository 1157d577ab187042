"""What stands between a Buildout and VERIFIED, by its text alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefc.brief import Brief
from briefc.findings import Problem, Severity
from briefc.formats import Parsed
from briefc.formats.buildout.commands import Command
from briefc.formats.buildout.ending import switched_off
from briefc.formats.buildout.header import value_span
from briefc.formats.buildout.layers import Standing, is_gap_certain, standings
from briefc.formats.buildout.log import HOW_TO_LOG, RoundLog, read_log
from briefc.formats.buildout.record import Record, kinds_of, read_record
from briefc.runs.progress import tracked_tasks
from briefc.text import Span, gist

_RULE = "unearned-verified"
# The whole criterion, not a part: "not tested on Safari" only limits the evidence.
_DISOWNED = (
    r"(?:criterion |a?c)(\d+[a-z]?)(?: \([^()]*\))?\W+(?:(?:was|is|has) )?"
    r"(?:(?:not|never|could not be|cannot be) (?:been |yet )?|un)"
    r"(?:measured|verified|checked|tested|judged)(?:$| ?[.,;:(—–-]| because| since)"
)


class Assessment(NamedTuple):
    record: Record
    is_judged: bool  # a judge's verdict bears out the ticks
    layers: list[Standing]  # all nine
    shortfalls: list[Problem]  # any one denies VERIFIED; it is a warning where it is less certain
    doubts: list[Problem]  # results that are unclear, but do not deny it


def assess(parsed: Parsed, log: RoundLog | None = None) -> Assessment:
    brief, document = parsed.brief, parsed.documents[0]
    record, log = read_record(document), log or read_log(brief.run.log)
    status = value_span(brief, "Status")
    unjudged = list(_unjudged(brief, log, status))
    judging = [*_open_criteria(brief, status), *_disowned_ticks(brief, record), *unjudged]
    covered = list(standings(record))
    shortfalls = [*judging, *_open_tasks(brief), *_absent_sections(record, status)]
    if line := switched_off(document):
        message = "Verification was switched off"
        help = "Such a run ends at `Status: COMPLETE`."
        shortfalls.append(Problem(_RULE, "error", line.span(), message, help))
    results = list(result_problems(record))
    shortfalls += [problem for problem in results if problem.severity == "error"]
    doubts = [problem for problem in results if problem.severity != "error"]
    if record.heading or record.stand_in:
        shortfalls += _missing_layers(record, covered, {problem.span for problem in shortfalls})
    verdict = log.last or next(reversed(log.verdicts), None)
    gaps = record.not_verified
    layers = [
        Standing("Criteria", "missing" if judging else "evidenced", verdict and verdict.span),
        *covered,
        Standing("Not verified", "evidenced" if gaps else "missing", gaps and gaps.span),
    ]
    return Assessment(record, not unjudged, layers, shortfalls, doubts)


def result_problems(record: Record) -> Iterator[Problem]:
    """Failures that are not disclosed, and results that are neither `pass` nor `fail`."""
    for command in record.commands:
        name = _shown(command)
        disclose = f"under `## Not Verified`, as in ``- {name} fails: what fails, and why``."
        if command.result == "fail" and not record.disclosure_of(command):
            message = f"{name} failed, and Not Verified does not disclose it as a failure"
            help = f"Make it pass, or say so {disclose}"
            yield Problem("undisclosed-failure", "error", command.span, message, help)
        elif command.result in ("softened", "prose"):
            softened = command.result == "softened"
            certain = softened or command.listed or (command.introduced and kinds_of(command))
            yield Problem(
                "softened-result",
                "error" if certain else "warning",
                command.span,
                f"The result of {name} "
                + ("is softened into prose" if softened else "is neither `pass` nor `fail`"),
                f"Follow the command with `— pass` if it exited 0. If not, write `— fail` and "
                f"disclose it {disclose}",
            )


def _shown(command: Command) -> str:
    text = command.text if len(command.text) <= 80 else command.text[:77] + "..."
    return f"`{text}`" if command.runnable else f'"{text}"'


def _open_criteria(brief: Brief, status: Span) -> Iterator[Problem]:
    if not brief.criteria:
        help = "Set `Status: PENDING`, write the criteria, and have them judged."
        yield Problem(_RULE, "error", status, "There is no criterion to have passed", help)
    for criterion in brief.criteria:
        if not criterion.done:
            message = f"Criterion {criterion.id} is still open"
            help = "Set `Status: PENDING` until a judge pass has ticked it."
            yield Problem(_RULE, "error", criterion.text.span(), message, help, criterion)


def _disowned_ticks(brief: Brief, record: Record) -> Iterator[Problem]:
    ticked = {criterion.id: criterion for criterion in brief.criteria if criterion.done}
    for statement in record.disclosures:
        found = re.match(_DISOWNED, gist(statement.text))
        if found and (criterion := ticked.get(found[1])):
            message = f"Criterion {criterion.id} is ticked, but Not Verified says it was not judged"
            help = "Too little evidence is a fail: settle it, or untick it and report it as open."
            yield Problem(_RULE, "warning", statement.text.span(), message, help, criterion)


def _open_tasks(brief: Brief) -> Iterator[Problem]:
    for task in tracked_tasks(brief):
        if not task.done:
            message = f"Task {task.id} is still open"
            help = (
                "Finish it, or drop it with a line in the Round Log; till then `Status: PENDING`."
            )
            yield Problem(_RULE, "error", task.span, message, help, subject=f"task {task.title}")


def _unjudged(brief: Brief, log: RoundLog, status: Span) -> Iterator[Problem]:
    severity: Severity
    if not log.verdicts:
        # A verdict may be there in words that briefc cannot read.
        text = brief.run.log or ""
        foreign = len(re.findall(r"[^\W\d_a-zA-Z]", text)) * 50 > len(text)
        per_criterion = re.search(r"(?im)^\W*criterion \d+\w?\W*:", text)
        doubtful = log.judged or (brief.run.rounds and (foreign or per_criterion))
        severity = "warning" if doubtful else "error"
        message = "No round was judged: the Round Log has no judge verdict on the criteria"
        help = f"Hold a judge pass and log it, as in {HOW_TO_LOG}."
        yield Problem(_RULE, severity, status, message, help)
    elif all(criterion.done for criterion in brief.criteria):
        last, count = log.last, len(brief.criteria)
        if last and last.tally and last.tally[0] < count:
            message = f"The last judge verdict passes {last.tally[0]} of {count} ticked criteria"
        elif last := log.standing_failure:
            message = "The last judge verdict is a failure, but every criterion is ticked"
        else:
            return
        # A later round that the header counts may hold a verdict that briefc cannot read.
        later = [at for n, at in log.rounds.items() if last.round < n <= (brief.run.rounds or n)]
        after = later[0].source.text[later[0].start :].split("\n## ")[0] if later else ""
        certain = not last.all_pass and not re.search(r"(?i)judg|verdict|pass|[^\W\x00-z]", after)
        help = "Judge the rest and log the new verdict; only a judge pass ticks a criterion."
        severity = "error" if certain else "warning"
        yield Problem(_RULE, severity, last.span, message, help, subject="tally")


def _absent_sections(record: Record, status: Span) -> Iterator[Problem]:
    if not record.heading:
        help = "Add it, with each command that was run and `pass` or `fail`."
        if other := record.stand_in:
            help = f"Make `{other.text}` on line {other.span.line} `## Verification Record`."
        yield Problem(_RULE, "error", status, "There is no `## Verification Record` section", help)
    if not record.not_verified:
        help = "Add it, with each check that was skipped and why, or the word `None`."
        yield Problem(_RULE, "error", status, "There is no `## Not Verified` section", help)


def _missing_layers(
    record: Record, covered: list[Standing], reported: set[Span]
) -> Iterator[Problem]:
    heading = record.heading or record.stand_in
    is_empty = not any(standing.state in ("evidenced", "disclosed") for standing in covered)
    for standing in covered:
        name, state, span, layer = standing
        if heading and layer and state == "missing" and span not in reported:
            certain = is_empty or is_gap_certain(standing, record)
            help = (
                f"Record it, as in ``{layer.example}``, or give the reason under "
                f"`## Not Verified`, as in `- {name}: not done, because ...`."
            )
            if name != "Docs" and record.code_file:
                help += f" Every layer applies, since the run changed `{record.code_file}`."
            elif name != "Docs":
                help += " If no code changed, write `- Profile: Minimal`."
            message = f"The layer `{name}` is neither evidenced nor disclosed with a reason"
            severity: Severity = "error" if certain else "warning"
            yield Problem("missing-layer", severity, span or heading.span, message, help)
