"""`--to buildout`: a file that Pilot's own grammar reads."""

from collections.abc import Iterator
from datetime import date

from briefc.brief import Brief
from briefc.config import Settings
from briefc.export.fitting import ids_fit, losses, ordered_data, renumber
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.formats.buildout.header import KEYS, STATUSES, word

_HELD = frozenset({"task ticks", "criterion ticks", "the round log"})


def render(brief: Brief, request: Request) -> Rendered:
    values = ordered_data(brief)
    remarks = [*_gaps(brief), *losses(brief, "buildout", _HELD)]
    # Pilot takes digits for a criterion, and only 1, 2, 3... for tasks.
    if not ids_fit(values["criteria"], "[0-9]+"):
        remarks += renumber(values, "criterion", "Pilot's grammar")
    remarks += renumber(values, "task", "Pilot's grammar")
    written = dict(brief.header) if brief.format == "buildout" else {}
    status = word(written.get("Status")).upper() or "PENDING"
    if status not in STATUSES:
        remarks.append(f"Pilot has no status {brief.run.status}, so it is written as PENDING")
    header = {
        "Created": date.today().isoformat(),
        **written,
        "Status": status if status in STATUSES else "PENDING",
        "Approved": "Yes" if written and brief.run.locked else "No",
        "Rounds": (written and brief.run.rounds) or 0,
        "Worktree": "Yes" if word(written.get("Worktree")) == "yes" else "No",
        "Type": "Build",
    }
    values["header"] = [
        (key, str(header[key])) for key in dict.fromkeys([*KEYS, *header]) if key in header
    ]
    return Rendered({"": fill("buildout.md.j2", values, request.template)}, tuple(remarks))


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
    if len(brief.criteria) > Settings().criteria[1]:
        count = len(brief.criteria)
        yield f"{count} criteria are more than a Buildout should have; choose with --criteria IDS"
    if bare := [task.id for task in brief.tasks if not task.objective]:
        yield f"no objective is given for task {', '.join(bare)}: write one before the run"


TARGET = Target(render)
