"""`lint --fix`: make the changes that keep a brief's meaning, and report what remains."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import FileError
from briefc.findings import Failure, Report
from briefc.fixing.editing import unified_diff
from briefc.jobs import merged
from briefc.linting import gather, run_jobs
from briefc.sources import STDIN, StrPath, path_names, read_source
from briefc.text import Source


class Change(NamedTuple):
    before: Source
    after: Source

    @property
    def diff(self) -> str:
        return unified_diff(self.before, self.after)


class Fixed(NamedTuple):
    report: Report  # on the files as they now are
    changes: tuple[Change, ...]
    fixes: int
    notes: tuple[str, ...]  # what was left alone, and why
    piped: str | None  # standard input, mended, if it was read


def fix(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    write: bool = True,
    config: StrPath | None = None,
    cache: bool = True,
    new_since: str | None = None,
    found: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Fixed:
    """Mend what `lint` would report for the same arguments. Without `write`, change no file."""
    changes, notes, failures, fixes = list[Change](), list[str](), list[Failure](), 0
    seen: set[str] = set()
    with Cache(cache) as store:
        finder = SettingsFinder(store, config)
        jobs, unread = gather(path_names(paths), finder, found)
        reports = run_jobs(jobs, store, new_since=new_since, progress=progress)
        for n, job in enumerate(jobs):
            if not any(f.fixable or f.rule == "and-chain" for f in reports[n].findings):
                continue
            from briefc.fixing.mending import mend  # A clean run needs no parser.

            mended = mend(job, store)
            pairs = map(Change, job.sources, mended.sources)
            changed = [change for change in pairs if change.before.raw != change.after.raw]
            try:
                for change in changed if write else ():
                    _save(change)
            except FileError as error:
                failures.append(Failure(error.path, error.cause))
                continue
            if (file := os.path.realpath(job.sources[0].path)) not in seen:  # It may be a link.
                seen.add(file)
                changes += changed
                notes += mended.notes
                fixes += mended.fixes
            if changed and write:
                jobs[n] = job._replace(sources=mended.sources)
                reports[n] = run_jobs([jobs[n]], store, new_since=new_since)[0]
    piped = next((job.sources[0].raw for job in jobs if job.sources[0].path == STDIN), None)
    report = merged([unread, *reports, Report(failures=tuple(failures))])
    return Fixed(report, tuple(changes), fixes, tuple(notes), piped)


def _save(change: Change) -> None:
    from briefc.writing import write_file

    path = change.before.path
    if path == STDIN:
        return
    if not os.path.isfile(path):
        raise FileError(path, "is not a regular file; pipe it to `briefc lint --fix -`")
    # Two links to one file make the same change twice.
    if read_source(path).raw not in (change.before.raw, change.after.raw):
        raise FileError(path, "changed while it was being fixed; run the command again")
    write_file(path, change.after.raw, overwrite=True)
