from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.checks.placeholders import is_placeholder
from briefc.findings import Problem


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if brief.goal and not is_placeholder(brief.goal):
        return
    yield Problem(
        "missing-goal",
        "error",
        brief.goal.span() if brief.goal else brief.top,
        "The goal is only a placeholder" if brief.goal else "The brief states no goal",
        "Add `**Goal:**` and one sentence that names the end state, or give `briefc export` "
        'the option `--goal "..."`.',
    )
