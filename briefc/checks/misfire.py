from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if not brief.misfire:
        yield Problem(
            "missing-misfire",
            "warning",
            brief.goal.span() if brief.goal else brief.top,
            "The brief names no misfire",
            "After the goal, add `**Misfire:**` and how a run could pass every criterion and "
            "still be the wrong thing; then name the criterion that catches it.",
        )
