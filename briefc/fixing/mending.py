"""Mend one brief in memory, pass after pass, until nothing more can be mended."""

from collections.abc import Sequence
from typing import NamedTuple

from briefc import formats
from briefc.baselines import locked_brief
from briefc.cache import Cache
from briefc.examining import Subject, examine
from briefc.findings import Problem
from briefc.fixing.chains import reread, with_parts
from briefc.fixing.editing import compatible, edited
from briefc.fixing.grammar import Unsafe
from briefc.fixing.obstacles import obstacle, obstacle_to_all, obstacles_in_prose
from briefc.fixing.splitting import split_chain
from briefc.formats import Parsed
from briefc.formats.buildout.header import read_header, word
from briefc.jobs import Job
from briefc.text import Source

_MAX_PASSES = 20


class Mended(NamedTuple):
    sources: tuple[Source, ...]
    fixes: int
    notes: tuple[str, ...]  # what was left alone, and why


def mend(job: Job, cache: Cache) -> Mended:
    parsed = formats.read(job.sources, named=job.named)
    if _is_locked(parsed, cache):
        return Mended(job.sources, 0, (f"{job.sources[0].path} is locked, so it was left alone",))
    fixes = 0
    for _ in range(_MAX_PASSES):
        problems = examine([Subject(parsed, job.settings)], cache)[0]
        notes: list[str] = []
        step = _apply_edits(parsed, problems) or _split_chains(parsed, problems, cache, notes)
        if not step:
            return Mended(tuple(d.source for d in parsed.documents), fixes, tuple(notes))
        parsed, fixes = step[0], fixes + step[1]
    unsettled = f"{job.sources[0].path} was left alone: its fixes undo one another"
    return Mended(job.sources, 0, (unsettled,))


def _is_locked(parsed: Parsed, cache: Cache) -> bool:
    """Taking `Approved: Yes` out again does not unlock a contract that was committed with it."""
    approved = word(read_header(parsed.documents[0])[0].get("Approved")) == "yes"
    return parsed.brief.run.locked or approved or bool(locked_brief(parsed.brief.source, cache))


def _apply_edits(parsed: Parsed, problems: Sequence[Problem]) -> tuple[Parsed, int] | None:
    for document in parsed.documents:
        source = document.source
        fixes = compatible(p.edits for p in problems if p.edits and p.span.source is source)
        if not fixes:
            continue
        after = reread(parsed, edited(source, [edit for edits in fixes for edit in edits]))
        if after and _state(after) == _state(parsed):
            return after, len(fixes)
    return None


def _state(parsed: Parsed) -> object:
    """What no fix of a line's form may change."""
    brief = parsed.brief
    return [(c.done, c.oracle) for c in brief.criteria], [task.done for task in brief.tasks]


def _split_chains(
    parsed: Parsed, problems: Sequence[Problem], cache: Cache, notes: list[str]
) -> tuple[Parsed, int] | None:
    brief = parsed.brief
    chains = {p.criterion: p for p in problems if p.rule == "and-chain" and p.criterion}
    reasons, parts = {}, {}
    refusal = obstacle_to_all(brief)
    doubts = obstacles_in_prose(parsed) if chains and not refusal else {}
    for criterion, problem in chains.items():
        split = refusal or obstacle(brief, criterion) or _split(problem, cache)
        if isinstance(split, str):
            reasons[criterion] = split
        elif criterion.id in doubts:
            reasons[criterion] = doubts[criterion.id]
        else:
            parts[criterion.id] = split
    after = with_parts(parsed, parts) if parts else None
    if not after and len(parts) > 1:  # One criterion that cannot be split must not stop the rest.
        parts = {name: texts for name, texts in parts.items() if with_parts(parsed, {name: texts})}
        after = with_parts(parsed, parts) if parts else None
    if after:
        return after, len(parts)
    for criterion in chains:
        reason = reasons.get(criterion, "the list would not read back as intended")
        place = f"{criterion.span.source.path}:{criterion.span.line}"
        notes.append(f"{place}: criterion {criterion.id} was not split: {reason}")
    return None


def _split(problem: Problem, cache: Cache) -> list[str] | str:
    """The parts of a chain, or the reason that it has none. Cached, as spaCy is slow to import."""
    assert problem.criterion
    text = problem.criterion.text
    marked = {mark.start for mark in problem.marks}
    starts = [at for at in range(len(text)) if text.span(at, at + 1).start in marked]

    def compute(_: list[str]) -> list[list[str] | str]:
        try:
            return [split_chain(str(text), starts)]
        except Unsafe as reason:
            return [str(reason)]

    split: list[str] | str = cache.each(f"split at {starts}", [text], compute)[text]
    return split
