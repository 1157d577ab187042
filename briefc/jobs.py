"""Make the reports that are not cached: in this process for a few files, on every core for many."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from briefc import formats
from briefc.baselines import brief_in
from briefc.cache import Cache
from briefc.config import Settings
from briefc.errors import FileError, NoBrief
from briefc.findings import Failure, Report
from briefc.text import Source

_BATCH = 20  # jobs


class Job(NamedTuple):
    """The files of one brief to lint."""

    sources: tuple[Source, ...]
    named: bool
    settings: Settings


_Batch = Sequence[tuple[Job, Mapping[str, Source]]]  # each job with its files' locked versions


def fresh_reports(
    jobs: Sequence[Job],
    locked: Mapping[str, Source],
    cache: Cache,
    progress: Callable[[int, int], None] | None,
) -> list[Report]:
    """A report for each job. `progress` counts criteria for a few jobs, and jobs for many."""
    work = [
        (job, {s.path: locked[s.path] for s in job.sources if s.path in locked}) for job in jobs
    ]
    if len(work) < 2 * _BATCH:
        return _examined(work, cache, progress)
    from briefc.workers import in_workers

    batches = [work[start : start + _BATCH] for start in range(0, len(work), _BATCH)]
    reports = []
    for done in in_workers(partial(_examined_apart, cache.enabled), batches):
        reports += done
        if progress:
            progress(len(done), len(jobs))
    return reports


def merged(reports: Sequence[Report]) -> Report:
    return Report(
        tuple(file for report in reports for file in report.files),
        tuple(finding for report in reports for finding in report.findings),
        tuple(path for report in reports for path in report.skipped),
        tuple(failure for report in reports for failure in report.failures),
    )


def unchecked(error: FileError, named: bool) -> Report:
    if isinstance(error, NoBrief) and not named:
        return Report(skipped=(error.path,))
    return Report(failures=(Failure(error.path, error.cause),))


def _examined_apart(cached: bool, batch: _Batch) -> list[Report]:
    """A database connection cannot be shared with another process, so a batch opens its own."""
    with Cache(cached) as cache:
        return _examined(batch, cache, None)


def _examined(
    batch: _Batch, cache: Cache, progress: Callable[[int, int], None] | None
) -> list[Report]:
    # A cached run needs neither the parser nor the checks.
    from briefc.examining import Subject, examine, report_of

    parts: list[list[Report]] = [[] for _ in batch]
    owners, subjects = [], []
    for reports, ((sources, named, settings), locked) in zip(parts, batch, strict=True):
        for parsed in formats.read_each(sources, named=named):
            if isinstance(parsed, FileError):
                # Emptying a locked contract must not get it skipped.
                reports.append(unchecked(parsed, named or parsed.path in locked))
            else:
                now, then = parsed.brief.source, locked.get(parsed.brief.source.path)
                base = brief_in(then) if then and then.text != now.text else None
                owners.append(reports)
                subjects.append(Subject(parsed, settings, base))
    found = examine(subjects, cache, progress)
    for reports, subject, problems in zip(owners, subjects, found, strict=True):
        reports.append(report_of(subject.parsed, problems))
    return [merged(reports) for reports in parts]
