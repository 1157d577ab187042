"""For briefs that were just edited: put the session under guard, and word the findings."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from briefc import formats
from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import BriefcError, FileError, NoBrief
from briefc.findings import SEVERITIES, Finding
from briefc.formats.listing import LISTINGS, fits
from briefc.hosts.locks import first_locked, meet
from briefc.hosts.payloads import bulleted, shown
from briefc.hosts.standing import standing_of
from briefc.hosts.watches import watches_of
from briefc.jobs import Job
from briefc.linting import run_jobs
from briefc.reporters.terminal import harmless, one_line
from briefc.reporters.text import by_cause
from briefc.sources import read_source
from briefc.sources.discovery import find
from briefc.text import counted

_LOCKED = (
    "The contract is locked: its criteria are not reworded now, whatever is found in their "
    "wording. Only the user may change one, and never the oracle."
)


def feedback(paths: Sequence[str], session: str, folder: str) -> dict[str, object]:
    edited = list(dict.fromkeys(map(os.path.realpath, paths)))
    findings: list[Finding] = []
    done: set[str] = set()
    is_locked, faults = False, []
    for path in edited:
        try:
            if path not in done and (parsed := _brief_with(path)):
                done.update(document.source.path for document in parsed.documents)
                found = _lint_and_watch(parsed, session)
                # Of the other files in a workflow's folder, only the errors are news.
                findings += [f for f in found if f.path in edited or f.severity == "error"]
                is_locked |= bool(found) and parsed.brief.run.locked
        except BriefcError as error:
            faults.append(f"briefc could not lint what was edited: {error}")
    reply: dict[str, object] = {"systemMessage": harmless("\n".join(faults))} if faults else {}
    if any(finding.severity != "info" for finding in findings):
        context = "\n".join(_worded(findings, folder, is_locked))
        reply["hookSpecificOutput"] = {"hookEventName": "PostToolUse", "additionalContext": context}
    return reply


def _brief_with(path: str) -> formats.Parsed | None:
    """The brief that a file is, or is a part of."""
    for result in formats.read_each([read_source(it) for it in _beside(path)], named=False):
        if isinstance(result, formats.Parsed):
            if any(document.source.path == path for document in result.documents):
                return result
        elif result.path == path and not isinstance(result, NoBrief):
            raise result
    return None


def _beside(path: str) -> Sequence[str]:
    """The files that by their names make one brief with this one."""
    parts = path.split(os.sep)
    for depth in range(1, len(parts)):  # The outermost folder that could hold them all.
        if any(fits("/".join(parts[depth:]), listing.files) for listing in LISTINGS):
            for target in find([os.sep.join(parts[:depth]) or os.sep], ()):
                if not isinstance(target, FileError) and path in target.paths:
                    return target.paths
            break
    return [path]


def _lint_and_watch(parsed: formats.Parsed, session: str) -> Sequence[Finding]:
    brief, sources = parsed.brief, tuple(document.source for document in parsed.documents)
    with Cache() as cache:
        try:
            settings = SettingsFinder(cache).for_file(brief.source.path)
        except BriefcError:
            _watch(parsed, session)  # Broken settings must not switch the guard off.
            raise
        if settings.excludes(brief.source.path):
            return ()
        first = None
        with suppress(OSError):  # With nowhere to keep records there is no guard, but lint works.
            _watch(parsed, session)
            first = first_locked(brief)
        locked = {first.path: first} if first else {}
        (report,) = run_jobs([Job(sources, False, settings)], cache, first_seen_locked=locked)
    return report.findings


def _watch(parsed: formats.Parsed, session: str) -> None:
    if not session or parsed.brief.format == "draft":
        return
    watches = watches_of(session)
    paths = [document.source.path for document in parsed.documents]
    if not watches.get(paths[0]):
        gone = [it["paths"][0] for it in watches.records() if not os.path.lexists(it["paths"][0])]
        if renamed := meet(parsed.brief, gone):
            watches.remove(renamed)
    watches.put(paths[0], {"paths": paths, "held": True} | standing_of(parsed)._asdict())


def _worded(findings: Sequence[Finding], folder: str, is_locked: bool) -> Iterator[str]:
    """As facts: a host may take a hook's orders for an injected prompt."""
    items = sorted(by_cause(findings), key=lambda item: -SEVERITIES.index(item[0].severity))
    yield f"`briefc lint` has {counted(len(items), 'finding')} on what was just edited:"
    yield bulleted(
        [
            one_line(
                f"{shown(found.path, folder)}:{found.line}:{found.column}: "
                f"{found.severity}[{', '.join([found.rule, *echoes])}] {found.message}"
                + (f" | help: {' '.join(found.help.split())}" if found.help else "")
            )
            for found, echoes in items
        ]
    )
    if is_locked:
        yield _LOCKED
