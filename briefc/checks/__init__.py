"""The shared rules: a `Brief` in, problems out. No I/O and no knowledge of formats."""

from collections.abc import Callable, Iterable

from briefc.brief import Brief
from briefc.checks import (
    commands,
    counts,
    custom,
    dependencies,
    drift,
    duplicates,
    goal,
    misfire,
    oracle,
    placeholders,
    reference,
    sentences,
    wording,
)
from briefc.checks.context import Context
from briefc.findings import Problem

CHECKS: tuple[Callable[[Brief, Context], Iterable[Problem]], ...] = (
    goal.check,
    counts.check,
    oracle.check,
    misfire.check,
    reference.check,
    wording.check,
    sentences.check,
    duplicates.check,
    placeholders.check,
    dependencies.check,
    commands.check,
    drift.check,
    custom.check,
)
