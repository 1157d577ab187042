from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if context.locked and context.locked.source.text != brief.source.text:
        from briefc.runs.changes import drift

        yield from drift(context.locked, brief)
