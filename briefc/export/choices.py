"""Apply what the user adds to a brief, or takes from it, for one export."""

from collections.abc import Mapping, Sequence

from briefc.brief import Brief, Note
from briefc.errors import BriefcError, FileError
from briefc.text import Text


def with_additions(
    brief: Brief,
    goal: str | None,
    oracle: str | None,
    verify: Sequence[str],
    sections: Mapping[str, str],
) -> Brief:
    if goal is not None and goal.strip():
        brief = brief._replace(goal=Text.given(goal, "--goal"))
    commands = (Text.given(command, "--verify") for command in verify if command.strip())
    notes = (Note(name.strip(), Text.given(text, "--section")) for name, text in sections.items())
    brief = brief._replace(verify=(*brief.verify, *commands), notes=(*brief.notes, *notes))
    if oracle is None:
        return brief
    chosen = _place(brief, oracle)
    if brief.run.locked and brief.oracles and not brief.criteria[chosen].oracle:
        cause = f"is locked with criterion {brief.oracles[0].id} as its oracle"
        raise FileError(brief.source.path, f"{cause}; a new oracle is a new run")
    marked = (criterion._replace(oracle=n == chosen) for n, criterion in enumerate(brief.criteria))
    return brief._replace(criteria=tuple(marked))


def with_only(brief: Brief, ids: Sequence[str]) -> Brief:
    """The brief with these criteria, in its own order. `2-5` stands for a stretch of them."""
    known = {criterion.id for criterion in brief.criteria}
    chosen: set[int] = set()
    for id in filter(None, map(str.strip, ids)):
        halves = ((id[:n], id[n + 1 :]) for n, letter in enumerate(id) if letter == "-")
        first, last = next((pair for pair in halves if known.issuperset(pair)), (id, id))
        start, end = sorted(
            _place(brief, each) for each in ((id, id) if id in known else (first, last))
        )
        chosen.update(range(start, end + 1))
    if not chosen:
        raise BriefcError("--criteria names no criterion")
    criteria = tuple(brief.criteria[place] for place in sorted(chosen))
    dropped = known - {criterion.id for criterion in criteria}
    tasks = (
        task._replace(covers=tuple(id for id in task.covers if id not in dropped))
        for task in brief.tasks
    )
    return brief._replace(criteria=criteria, tasks=tuple(tasks))


def _place(brief: Brief, id: str) -> int:
    ids = [criterion.id for criterion in brief.criteria]
    if id not in ids:
        raise FileError(brief.source.path, f"has no criterion `{id}`; its ids: {', '.join(ids)}")
    return ids.index(id)
