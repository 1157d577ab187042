import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem

_DECLINED = r"(?i)[\W_]*(?:(?:none(?: \w+)?|n/?a|not applicable)[\W_]*)?"


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if not brief.misfire or re.fullmatch(_DECLINED, brief.misfire):
        yield Problem(
            "missing-misfire",
            "warning",
            written.span() if (written := brief.misfire or brief.goal) else brief.top,
            "The brief names no misfire",
            "After the goal, add `**Misfire:**` and how a run could pass every criterion and "
            "still be the wrong thing; then name the criterion that catches it.",
        )
