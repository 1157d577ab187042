"""Fit a brief to a target: what it needs, how it numbers, and what it cannot hold."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from briefc.brief import Brief
from briefc.errors import FileError
from briefc.export.data import brief_data
from briefc.formats.vocabulary import plain_name
from briefc.ordering import order
from briefc.references import Renumbering

_PROSE = ("oracle", "misfire", "constraints", "assumed", "out_of_scope", "log")


def require(brief: Brief, to: str, lacking: Mapping[str, bool]) -> None:
    """Name all that the target needs and the brief lacks, since export invents none of it."""
    if gaps := "".join(f"\n  - {what}" for what, lacks in lacking.items() if lacks):
        raise FileError(brief.source.path, f"is missing what --to {to} needs:{gaps}")


def goal_gaps(brief: Brief) -> dict[str, bool]:
    return {'a goal (give one with --goal "...")': not brief.goal}


def contract_gaps(brief: Brief) -> dict[str, bool]:
    criteria = "acceptance criteria (if they are in another file, name the folder)"
    return goal_gaps(brief) | {criteria: not brief.criteria}


def task_gaps(brief: Brief) -> dict[str, bool]:
    return {"tasks (if they are in another file, name the folder)": not brief.tasks}


def ordered_data(brief: Brief) -> dict[str, Any]:
    """The brief's data, with no task before one that it depends on."""
    return brief_data(brief._replace(tasks=tuple(order(brief.tasks).tasks)))


def take_section(values: dict[str, Any], *names: str) -> str | None:
    """Remove from the notes, and return, what the target has a section of its own for."""
    own = [note["body"] for note in values["notes"] if plain_name(note["title"]) in names]
    values["notes"] = [note for note in values["notes"] if plain_name(note["title"]) not in names]
    return "\n\n".join(own) or None


def ids_fit(entries: Sequence[Mapping[str, Any]], pattern: str) -> bool:
    ids = [entry["id"] for entry in entries]
    return all(re.fullmatch(pattern, id) for id in ids) and len(set(ids)) == len(ids)


def renumber(values: dict[str, Any], kind: str, reason: str, prefix: str = "") -> list[str]:
    """Number the entries from 1, and make all that refers to them follow."""
    new_ids: dict[str, list[str]] = {}
    for number, entry in enumerate(values["tasks" if kind == "task" else "criteria"], 1):
        new_ids.setdefault(entry["id"], []).append(f"{prefix}{number}")
        entry["id"] = f"{prefix}{number}"
    moves = [f"{old} to {' and '.join(new)}" for old, new in new_ids.items() if new != [old]]
    if not moves:
        return []
    renumbering = Renumbering(new_ids, kind)
    for key in _PROSE:
        values[key] = values[key] and renumbering.applied(values[key])
    for note in values["notes"]:
        note["body"] = renumbering.applied(note["body"])
    key = "depends_on" if kind == "task" else "covers"
    for task in values["tasks"]:
        # An id that led nowhere must not come to name another entry.
        task[key] = [new for old in task[key] for new in new_ids.get(old, [])]
        for part in ("objective", "details"):
            task[part] = task[part] and renumbering.applied(task[part])
    for criterion in values["criteria"] if kind == "task" else ():
        criterion["task"] = new_ids.get(criterion["task"], [None])[0]
    listed = ", ".join(moves[:6]) + (", ..." if len(moves) > 6 else "")
    return [f"each {kind} was renumbered for {reason}: {listed}"]


def losses(brief: Brief, to: str, held: frozenset[str]) -> Iterator[str]:
    """Say what the brief has that the target's grammar has not. `held` names what it does have."""
    tasks, criteria = brief.tasks, brief.criteria
    as_text = {
        "dependencies": any(task.depends_on for task in tasks),
        "verify commands": bool(brief.verify) or any(task.verify for task in tasks),
        "links between tasks and criteria": any(task.covers for task in tasks)
        or any(criterion.task for criterion in criteria),
        "task tags": any(task.tags for task in tasks),
        "scenario names": any(criterion.name for criterion in criteria),
        "the oracle": to != "buildout" and bool(brief.oracles or brief.oracle),
        "the misfire": to != "buildout" and bool(brief.misfire),
    }
    dropped = {
        "task ticks": any(task.done for task in tasks),
        "criterion ticks": any(criterion.done for criterion in criteria),
        "the grouping of criteria": any(criterion.requirement for criterion in criteria),
        "the round log": bool(brief.run.log),
        "the status": bool(brief.run.status) and brief.format != to,
    }
    for parts, fate in ((as_text, "kept only as text"), (dropped, "left out")):
        if names := [name for name, is_there in parts.items() if is_there and name not in held]:
            yield f"{to} has no place for these, so they are {fate}: {', '.join(names)}"
