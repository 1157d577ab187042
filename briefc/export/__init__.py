"""Lint a brief, then render it for an agent or another workflow. Export invents nothing."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import BriefcError, FileError, unknown
from briefc.examining import examine_one
from briefc.export.choices import with_additions, with_only
from briefc.export.fitting import contract_gaps, require
from briefc.export.targets import TARGETS, Rendered, Request, target_named
from briefc.findings import Report
from briefc.formats import Parsed
from briefc.loading import parse_path
from briefc.sources import StrPath

_ORACLE = "an oracle (choose a criterion with --oracle ID)"


class Blocked(BriefcError):
    """Lint errors stopped an export; `report` has them."""

    def __init__(self, report: Report) -> None:
        errors = (f"{e.path}:{e.line}: {e.message}" for e in report.at_least("error"))
        super().__init__("\n".join(errors))
        self.report = report


class Exported(NamedTuple):
    text: str  # for standard output: the brief or, once it is written, the line that starts it
    written: tuple[str, ...]
    remarks: tuple[str, ...]  # what the brief lacks, and what the target could not hold
    report: Report


def render(
    path: StrPath,
    to: str = "generic",
    *,
    goal: str | None = None,
    oracle: str | None = None,
    criteria: Sequence[str] | None = None,
    template: StrPath | None = None,
    force: bool = False,
) -> str:
    """The brief at `path` as text for a target. Raises `Blocked` on lint errors, unless `force`."""
    own = None if template is None else os.fspath(template)
    return export_file(
        path, to, goal=goal, oracle=oracle, criteria=criteria, template=own, force=force
    ).text


def export_file(
    path: StrPath,
    to: str = "generic",
    *,
    output: str | None = None,
    goal: str | None = None,
    oracle: str | None = None,
    criteria: Sequence[str] | None = None,
    verify: Sequence[str] = (),
    sections: Mapping[str, str] | None = None,
    template: str | None = None,
    force: bool = False,
    config: str | None = None,
) -> Exported:
    if to not in TARGETS:
        raise BriefcError(unknown("target", to, TARGETS))
    target = target_named(to)
    parsed = parse_path(path)
    whole = with_additions(parsed.brief, goal, oracle, verify, sections or {})
    brief = whole if criteria is None else with_only(whole, criteria)
    parsed = parsed._replace(brief=brief)
    # What the target needs is said first: no amount of rewording would supply it.
    if to == "buildout" and "missing-oracle" not in parsed.rules:
        require(
            brief, to, contract_gaps(brief) | {_ORACLE: bool(brief.criteria and not brief.oracles)}
        )
    rendered = target.render(brief, Request(to, output, template, force))
    if parsed.unread and target.lints:
        unread = f"briefc does not read {', '.join(parsed.unread)}, so nothing from it is carried"
        rendered = rendered._replace(remarks=(*rendered.remarks, unread))
    report = Report()
    if target.lints:
        # A bare list may go without a goal, but no agent can be sent off without one.
        with Cache() as cache:
            settings = SettingsFinder(cache, config).for_file(parsed.brief.source.path)
            # Leaving a criterion out of a copy is not drift.
            report = examine_one(_needing_goal(parsed), settings, cache, drift=criteria is None)
        if report.at_least("error") and not force:
            raise Blocked(report)
    if output is None:
        if list(rendered.files) != [""]:
            raise BriefcError(f"--to {to} writes a folder: name one with -o")
        return Exported(rendered.files[""], (), rendered.remarks, report)
    sources = [document.source.path for document in parsed.documents]
    written = _write(rendered, output, [*sources, template or ""], force)
    return Exported(rendered.start, written, rendered.remarks, report)


def _needing_goal(parsed: Parsed) -> Parsed:
    if "missing-oracle" in parsed.rules:
        return parsed._replace(rules=parsed.rules | {"missing-goal"})
    return parsed


def _write(rendered: Rendered, output: str, inputs: Iterable[str], force: bool) -> tuple[str, ...]:
    from briefc.writing import write_file

    files = {
        os.path.join(output, name) if name else output: t for name, t in rendered.files.items()
    }
    read = [path for path in inputs if os.path.isfile(path)]
    if "" not in rendered.files and os.path.isfile(output):
        raise FileError(output, "is a file; this target writes a folder")
    for path in filter(os.path.lexists, files):
        if os.path.isdir(path):
            raise FileError(path, "is a folder; -o needs a file name")
        if os.path.isfile(path) and any(os.path.samefile(path, source) for source in read):
            raise FileError(path, "is what is being exported; write to another path")
        if not force:
            raise FileError(path, "exists already; pass --force to overwrite it")
    for path, text in files.items():
        write_file(path, text, overwrite=force)
    return tuple(files)
