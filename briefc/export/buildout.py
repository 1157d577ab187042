"""`--to buildout`: a file that Pilot's own grammar reads."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from briefc.brief import Brief
from briefc.export.data import brief_data
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.formats.buildout.header import KEYS, word
from briefc.references import with_new_ids

_STATUSES = ("PENDING", "COMPLETE", "VERIFIED")
_PROSE = ("oracle", "misfire", "constraints", "assumed", "out_of_scope", "log")


def render(brief: Brief, request: Request) -> Rendered:
    values = brief_data(brief)
    remarks = list(_gaps(brief))
    # Pilot takes digits for a criterion, and only 1, 2, 3... for tasks.
    ids = [criterion.id for criterion in brief.criteria]
    if not all(re.fullmatch("[0-9]+", name) for name in ids) or len(set(ids)) < len(ids):
        remarks += _renumber(values, "criterion")
    remarks += _renumber(values, "task")
    written = dict(brief.header) if brief.format == "buildout" else {}
    status = word(written.get("Status")).upper() or "PENDING"
    if status not in _STATUSES:
        remarks.append(f"Pilot has no status {brief.run.status}, so it is written as PENDING")
    header = {
        "Created": date.today().isoformat(),
        **written,
        "Status": status if status in _STATUSES else "PENDING",
        "Approved": "Yes" if written and brief.run.locked else "No",
        "Rounds": (written and brief.run.rounds) or 0,
        "Worktree": "Yes" if word(written.get("Worktree")) == "yes" else "No",
        "Type": "Build",
    }
    values["header"] = [
        (key, str(header[key])) for key in dict.fromkeys([*KEYS, *header]) if key in header
    ]
    return Rendered({"": fill("buildout.md.j2", values, request.template)}, tuple(remarks))


def _renumber(values: dict[str, Any], kind: str) -> list[str]:
    """Number the entries from 1, and make the prose around the contract follow."""
    new_ids: dict[str, list[str]] = {}
    for number, entry in enumerate(values["tasks" if kind == "task" else "criteria"], 1):
        new_ids.setdefault(entry["id"], []).append(str(number))
        entry["id"] = str(number)
    moves = [f"{old} to {' and '.join(new)}" for old, new in new_ids.items() if new != [old]]
    if not moves:
        return []
    for key in _PROSE:
        values[key] = values[key] and with_new_ids(values[key], new_ids, kind)
    for note in values["notes"]:
        note["body"] = with_new_ids(note["body"], new_ids, kind)
    if kind == "task":
        for task in values["tasks"]:
            task["depends_on"] = [
                new for old in task["depends_on"] for new in new_ids.get(old, [old])
            ]
    listed = ", ".join(moves[:6]) + (", ..." if len(moves) > 6 else "")
    return [f"each {kind} was renumbered for Pilot's grammar: {listed}"]


def _gaps(brief: Brief) -> Iterator[str]:
    lacking = {
        "goal": not brief.goal,
        "marked oracle": not brief.oracles,
        "misfire": not brief.misfire,
        "tasks": not brief.tasks,
    }
    if names := [name for name, lacks in lacking.items() if lacks]:
        yield f"the Buildout has no {', no '.join(names)}: add what it lacks before the run"
    for criterion in brief.criteria:
        for aside in () if criterion.guards_misfire else criterion.asides:
            yield f"Pilot's grammar has no place for criterion {criterion.id}'s aside: {aside}"
    if bare := [task.id for task in brief.tasks if not task.objective]:
        yield f"no objective is given for task {', '.join(bare)}: write one before the run"


TARGET = Target(render)
