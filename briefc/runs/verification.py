"""Whether a Buildout has earned VERIFIED, criterion by criterion and layer by layer."""

from typing import TYPE_CHECKING, NamedTuple

from briefc.brief import Brief
from briefc.errors import FileError
from briefc.findings import Problem
from briefc.formats import Parsed
from briefc.formats.buildout.earning import Assessment, assess
from briefc.formats.buildout.layers import State
from briefc.references import find_references
from briefc.runs.changes import Change, changes_since, drift, wording
from briefc.sources import StrPath
from briefc.text import Span

if TYPE_CHECKING:
    from briefc.runs.rerun import Rerun


class CriterionRow(NamedTuple):
    id: str
    text: str
    oracle: bool
    done: bool
    state: State  # an open criterion is "disclosed" if Not Verified names it; it still is open
    line: int


class LayerRow(NamedTuple):
    name: str
    state: State
    text: str | None  # the evidence, the disclosure, or the line that falls short
    line: int | None


class ChangeRow(NamedTuple):
    id: str  # today's, unless the criterion was dropped
    kind: str  # "reworded", "dropped", "unmarked" or "added"
    oracle: bool
    noted: bool
    before: str | None
    after: str | None


class CommandRow(NamedTuple):
    command: str
    recorded: str  # "pass", "fail", "softened" or "prose"
    line: int


class Verification(NamedTuple):
    path: str
    status: str | None
    reasons: tuple[str, ...]  # why VERIFIED is not earned
    criteria: tuple[CriterionRow, ...]
    layers: tuple[LayerRow, ...]
    compared_with_lock: bool  # git holds a locked version, so `changes` is known
    changes: tuple[ChangeRow, ...]
    commands: tuple[CommandRow, ...]
    reruns: "tuple[Rerun, ...]" = ()

    @property
    def earned(self) -> bool:
        return not self.reasons


def verify(path: StrPath) -> Verification:
    """Hold a Buildout to what VERIFIED requires, whatever its status says. Runs no command.

    Raises `BriefcError` if the file cannot be read or is no Buildout.
    """
    from briefc.baselines import locked_brief
    from briefc.cache import Cache
    from briefc.loading import parse_path

    parsed = parse_path(path)
    brief = parsed.brief
    if brief.format != "buildout":
        cause = f"is no Buildout (it reads as {brief.format}): its header needs `Type: Build`"
        raise FileError(brief.source.path, cause)
    with Cache(True) as cache:
        locked = locked_brief(brief.source, cache)
    assessment = assess(parsed)
    return Verification(
        brief.source.path,
        brief.run.status,
        tuple(_reasons(assessment, brief, locked)),
        _criterion_rows(brief, assessment),
        tuple(LayerRow(name, state, *_quoted(span)) for name, state, span, _ in assessment.layers),
        locked is not None,
        tuple(map(_change_row, changes_since(locked, brief))) if locked else (),
        _command_rows(assessment),
    )


def unearned(parsed: Parsed, locked: Brief | None) -> list[str]:
    """A sentence for each reason why VERIFIED is not earned; none when it is."""
    return _reasons(assess(parsed), parsed.brief, locked)


def _reasons(assessment: Assessment, brief: Brief, locked: Brief | None) -> list[str]:
    problems: list[Problem] = [*(drift(locked, brief) if locked else ()), *assessment.shortfalls]
    return [p.message if p.message.endswith('."') else f"{p.message}." for p in problems]


def _criterion_rows(brief: Brief, assessment: Assessment) -> tuple[CriterionRow, ...]:
    disclosed = {
        name
        for statement in assessment.record.disclosures
        for reference in find_references(statement.text)
        for name in reference.ids
    }
    rows = []
    for criterion in brief.criteria:
        passed = criterion.done and assessment.is_judged
        state: State = (
            "evidenced" if passed else "disclosed" if criterion.id in disclosed else "missing"
        )
        own = criterion.id, str(criterion.text), criterion.oracle, criterion.done
        rows.append(CriterionRow(*own, state, criterion.span.line))
    return tuple(rows)


def _command_rows(assessment: Assessment) -> tuple[CommandRow, ...]:
    """Each command once. One with no result may be a server that was started, and is left out."""
    rows: dict[str, CommandRow] = {}
    for text, result, span, runnable, listed, _ in assessment.record.commands:
        if runnable and result != "skipped" and (listed or result != "prose"):
            rows.setdefault(text, CommandRow(text, result, span.line))
    return tuple(rows.values())


def _quoted(span: Span | None) -> tuple[str | None, int | None]:
    return (" ".join(span.written.split()), span.line) if span else (None, None)


def _change_row(change: Change) -> ChangeRow:
    old, new = change.before, change.after
    versions = [criterion for criterion in (old, new) if criterion]
    before, after = wording(old) if old else None, wording(new) if new else None
    return ChangeRow(versions[-1].id, change.kind, versions[0].oracle, change.noted, before, after)
