from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem
from briefc.text import Span, counted


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if not brief.criteria:
        yield Problem(
            "no-criteria",
            "error",
            brief.criteria_heading or brief.top,
            "The brief has no acceptance criteria",
            "Under `## Acceptance Criteria`, list what must be true of the finished work, as in "
            "`- [ ] Criterion 1: (oracle) ...`.",
        )
    else:
        yield from _outside_band(
            "criteria-count",
            counted(len(brief.criteria), "criterion", "criteria"),
            len(brief.criteria),
            context.settings.criteria,
            brief.criteria_heading or _first_line(brief.criteria[0].span),
            "Add a criterion for each way the work could be finished and still be wrong.",
            "Keep those that the outcome depends on, or make this two runs. Do not merge "
            "criteria to get under the limit.",
        )
    yield from _outside_band(
        "task-count",
        counted(len(brief.tasks), "task"),
        len(brief.tasks),
        context.settings.tasks,
        brief.tasks_heading or brief.top,
        "List the slices of work, each one something that runs or can be read when it is done.",
        "Merge small steps into the largest slices that are useful alone, or make this two runs.",
    )


def _outside_band(
    rule: str, found: str, count: int, band: tuple[int, int], span: Span, few: str, many: str
) -> Iterator[Problem]:
    if not band[0] <= count <= band[1]:
        side, help = ("too few", few) if count < band[0] else ("too many", many)
        message = f"The brief has {found}, {side}: it should have {band[0]} to {band[1]}"
        yield Problem(rule, "warning", span, message, help, subject=side)


def _first_line(span: Span) -> Span:
    return span._replace(end=min(span.end, span.source.line(span.line).end))
