from collections.abc import Iterator

from briefc.brief import Brief, Task
from briefc.checks.context import Context
from briefc.findings import Problem
from briefc.text import Span, Text


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    if not any(task.depends_on for task in brief.tasks):
        return
    from briefc.ordering import order

    known = {task.id for task in brief.tasks}
    for task in brief.tasks:
        for id in task.depends_on:
            if id not in known:
                yield Problem(
                    "unknown-dependency",
                    "error",
                    _where(task, id),
                    f"Task {task.id} depends on task {id}, which does not exist",
                    "Correct the id, or add the missing task.",
                )
    for cycle in order(brief.tasks).cycles:
        ids = [task.id for task in (*cycle, cycle[0])]
        yield Problem(
            "dependency-cycle",
            "error",
            _where(cycle[0], ids[1]),
            f"The dependencies form a cycle, so none of these tasks can start: {' -> '.join(ids)}",
            "Remove one of these dependencies, or merge the tasks.",
        )


def _where(task: Task, id: str) -> Span:
    written = next(needed for needed in task.depends_on if needed == id)
    return written.span() if isinstance(written, Text) else task.label or task.span
