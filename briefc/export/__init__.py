"""Lint a brief, then render it for an agent or another workflow. Export invents nothing."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from briefc.brief import Brief
from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import BriefcError, FileError, unknown
from briefc.examining import examine_one
from briefc.export.targets import TARGETS, Rendered, Request, target_named
from briefc.findings import Report
from briefc.formats import Parsed
from briefc.loading import parse_path
from briefc.sources import StrPath
from briefc.text import Text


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
    template: StrPath | None = None,
    force: bool = False,
) -> str:
    """The brief at `path` as text for a target. Raises `Blocked` on lint errors, unless `force`."""
    own = None if template is None else os.fspath(template)
    return export_file(path, to, goal=goal, oracle=oracle, template=own, force=force).text


def export_file(
    path: StrPath,
    to: str = "generic",
    *,
    output: str | None = None,
    goal: str | None = None,
    oracle: str | None = None,
    template: str | None = None,
    force: bool = False,
    config: str | None = None,
) -> Exported:
    if to not in TARGETS:
        raise BriefcError(unknown("target", to, TARGETS))
    target = target_named(to)
    parsed = parse_path(path)
    parsed = parsed._replace(brief=_completed(parsed.brief, goal, oracle))
    report = Report()
    if target.lints:
        # A bare list may go without a goal, but no agent can be sent off without one.
        with Cache() as cache:
            settings = SettingsFinder(cache, config).for_file(parsed.brief.source.path)
            report = examine_one(_needing_goal(parsed), settings, cache)
        if report.at_least("error") and not force:
            raise Blocked(report)
    rendered = target.render(parsed.brief, Request(to, output, template, force))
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


def _completed(brief: Brief, goal: str | None, oracle: str | None) -> Brief:
    if goal is not None and goal.strip():
        brief = brief._replace(goal=Text.given(goal, "--goal"))
    if oracle is None:
        return brief
    ids = [criterion.id for criterion in brief.criteria]
    if oracle not in ids:
        raise FileError(
            brief.source.path, f"has no criterion `{oracle}`; its ids: {', '.join(ids)}"
        )
    chosen = ids.index(oracle)
    if brief.run.locked and brief.oracles and not brief.criteria[chosen].oracle:
        cause = f"is locked with criterion {brief.oracles[0].id} as its oracle"
        raise FileError(brief.source.path, f"{cause}; a new oracle is a new run")
    marked = (criterion._replace(oracle=n == chosen) for n, criterion in enumerate(brief.criteria))
    return brief._replace(criteria=tuple(marked))


def _write(rendered: Rendered, output: str, inputs: Iterable[str], force: bool) -> tuple[str, ...]:
    from briefc.writing import write_file

    files = {
        os.path.join(output, name) if name else output: t for name, t in rendered.files.items()
    }
    read = [path for path in inputs if os.path.isfile(path)]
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
