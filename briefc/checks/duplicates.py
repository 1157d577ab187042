from collections.abc import Iterator, Sequence

from briefc.brief import Brief, Criterion, Task
from briefc.checks.context import Context
from briefc.findings import Problem
from briefc.text import gist


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    seen: dict[str, Criterion] = {}
    for criterion in brief.criteria:
        first = seen.setdefault(gist(criterion.claim), criterion)
        if first is not criterion:
            yield Problem(
                "duplicate-criterion",
                "warning",
                criterion.text.span(),
                f"Criterion {criterion.id} repeats criterion {first.id}",
                "Delete one of the two, or say what this one checks that the other does not.",
                criterion,
            )
    yield from _repeated_numbers("criteria", brief.criteria)
    yield from _repeated_numbers("tasks", brief.tasks)


def _repeated_numbers(kind: str, entries: Sequence[Criterion | Task]) -> Iterator[Problem]:
    seen = set()
    for entry in entries:
        if entry.label and entry.id in seen:
            yield Problem(
                "duplicate-number",
                "warning",
                entry.label,
                f"Two {kind} are numbered {entry.id}",
                "Give each its own number, and correct the text that refers to them.",
                entry if isinstance(entry, Criterion) else None,
            )
        elif entry.label:
            seen.add(entry.id)
