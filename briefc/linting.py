"""Lint files: find them, reuse what is cached, examine the rest, and gather a report."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from briefc import formats
from briefc.baselines import locked_versions, versions_at
from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import FileError
from briefc.findings import CheckedFile, Failure, Finding, Report
from briefc.jobs import Job, fresh_reports, merged, unchecked
from briefc.sources import STDIN, StrPath, decode, path_names, read_source
from briefc.sources.discovery import find
from briefc.text import Source


def lint(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    config: StrPath | None = None,
    cache: bool = True,
    new_since: str | None = None,
    found: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Lint files and folders; with none, the project's usual folders.

    A file that cannot be checked is listed in the report's `failures`, and the rest still are.
    With `new_since`, a git revision, an error that the file already had there is a warning.
    With `found`, named files are skipped when excluded or no brief, as those in a folder are.
    Raises `BriefcError` when the settings or the model cannot be used.
    """
    with Cache(cache) as store:
        jobs, unread = gather(path_names(paths), SettingsFinder(store, config), found)
        return merged([unread, *run_jobs(jobs, store, new_since=new_since, progress=progress)])


def lint_text(
    text: str, path: str = STDIN, *, config: StrPath | None = None, cache: bool = True
) -> Report:
    """Lint a brief held in memory, as if it were saved at `path`."""
    with Cache(cache) as store:
        settings = SettingsFinder(store, config).for_file(path)
        try:
            source = decode(path, text.encode(errors="surrogatepass"))
        except FileError as error:
            return unchecked(error, named=True)
        return run_jobs([Job((source,), True, settings)], store)[0]


def gather(
    paths: Sequence[str], finder: SettingsFinder, found: bool = False
) -> tuple[list[Job], Report]:
    """A job for each brief that the paths stand for, and a report of the unreadable ones."""
    jobs, unread = [], []
    for target in find(paths, formats.usual_folders()):
        if isinstance(target, FileError):
            unread.append(unchecked(target, named=True))
            continue
        settings = finder.for_file(target.paths[0])
        named = target.named and not found
        if named or not settings.excludes(target.paths[0]):
            try:
                jobs.append(Job(tuple(map(read_source, target.paths)), named, settings))
            except FileError as error:
                unread.append(unchecked(error, named))
    return jobs, merged(unread)


def run_jobs(
    jobs: Sequence[Job],
    cache: Cache,
    *,
    new_since: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    first_seen_locked: Mapping[str, Source] | None = None,
) -> list[Report]:
    """A report for each job. For a file in `first_seen_locked`, git is not asked."""
    locked = {**(first_seen_locked or {})}
    unseen = [source for job in jobs for source in job.sources if source.path not in locked]
    locked |= locked_versions(unseen, cache)
    reports = _reports(jobs, locked, cache, progress)
    if new_since is None:
        return reports
    failing = {n: job for n, job in enumerate(jobs) if reports[n].at_least("error")}
    old = versions_at(new_since, [s for job in failing.values() for s in job.sources])
    earlier = {
        n: job._replace(sources=sources)
        for n, job in failing.items()
        if (sources := tuple(old[source.path] for source in job.sources if source.path in old))
    }
    then = _reports(list(earlier.values()), locked, cache, None)
    for n, before in zip(earlier, then, strict=True):
        reports[n] = _only_new_errors(reports[n], before)
    return reports


def _reports(
    jobs: Sequence[Job],
    locked: Mapping[str, Source],
    cache: Cache,
    progress: Callable[[int, int], None] | None,
) -> list[Report]:
    keys = [_key(job, locked, cache) for job in jobs]
    reports = {n: _restored(row) for n, key in enumerate(keys) if (row := cache.get(key))}
    if stale := [n for n in range(len(jobs)) if n not in reports]:
        fresh = fresh_reports([jobs[n] for n in stale], locked, cache, progress)
        for n, report in zip(stale, fresh, strict=True):
            reports[n] = report
            cache.put(keys[n], report)
    return [reports[n] for n in range(len(jobs))]


def _key(job: Job, locked: Mapping[str, Source], cache: Cache) -> str:
    model = ""
    if job.settings.model:  # The bundled model is part of the installation.
        from briefc.verdicts import model_identity

        model = model_identity(job.settings)
    parts = [json.dumps([job.named, job.settings, model])]
    for source in job.sources:
        parts += [
            source.path,
            source.raw,
            locked[source.path].text if source.path in locked else "",
        ]
    return cache.key("report", *parts)


def _restored(row: list[list[list[object]]]) -> Report:
    files, findings, skipped, failures = row
    return Report(
        tuple(map(CheckedFile._make, files)),
        tuple(map(Finding.restored, findings)),
        tuple(map(str, skipped)),
        tuple(map(Failure._make, failures)),
    )


def _only_new_errors(now: Report, before: Report) -> Report:
    old = Counter(finding.fingerprint for finding in before.at_least("error"))
    findings = []
    for finding in now.findings:
        is_old = finding.severity == "error" and old[finding.fingerprint] > 0
        old[finding.fingerprint] -= is_old
        findings.append(finding._replace(severity="warning") if is_old else finding)
    return now._replace(findings=tuple(findings))
