"""`--to pilot-spec`: a plan for Pilot's `/spec`."""

import re
from datetime import date

from briefc.brief import Brief
from briefc.export.fitting import (
    goal_gaps,
    losses,
    ordered_data,
    renumber,
    require,
    take_section,
    task_gaps,
)
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.export.workflow import checked, mark_criteria, name_of, one_file, slug
from briefc.formats.buildout.header import word

_HELD = frozenset(
    {"dependencies", "verify commands", "links between tasks and criteria", "task ticks"}
)
_LABELS = ("Files", "Key Decisions / Notes")
_MOST_TRUTHS = 3


def render(brief: Brief, request: Request) -> Rendered:
    owners = {criterion.task for criterion in brief.criteria}
    ids = {criterion.id for criterion in brief.criteria}
    bare = [
        task.id
        for task in brief.tasks
        if not (task.id in owners or task.verify or ids.intersection(task.covers))
        and not _has_label(task.details, "Definition of Done")
    ]
    listed = ", ".join(bare[:12]) + (", ..." if bare[12:] else "")
    gap = f"a Definition of Done for task {listed} (give one command for all with --verify COMMAND)"
    lacking = {gap: bool(bare) and not brief.verify}
    require(brief, request.to, goal_gaps(brief) | task_gaps(brief) | lacking)
    values = ordered_data(brief)
    for task in values["tasks"]:
        task["verify"] = values["verify"] if task["id"] in bare else task["verify"]
    ticks_fit = all(criterion.task for criterion in brief.criteria if criterion.done)
    remarks = list(losses(brief, request.to, _HELD | ({"criterion ticks"} if ticks_fit else set())))
    if bare:
        remarks.append(
            f"the source has no Definition of Done for task {listed}, "
            "so the whole work's commands stand in"
        )
    remarks += renumber(values, "task", "Pilot's grammar")
    remarks += renumber(values, "criterion", "Pilot's grammar")
    mark_criteria(values)
    for task in values["tasks"]:
        task["blank_labels"] = [name for name in _LABELS if not _has_label(task["details"], name)]
        own = (c["text"] for c in values["criteria"] if c["task"] == task["id"])
        task["verify_boxes"] = "\n".join(
            text for text in own if re.match(r"(?i)\W*verify\W*:", text)
        )
        task["has_done"] = _has_label(task["details"], "Definition of Done")
    header = dict(brief.header) if brief.format == request.to else {}
    status = word(header.get("Status")).upper()
    values |= {
        "title": name_of(brief),
        "approach": take_section(values, "approach", "fix approach"),
        "created": str(header.get("Created", date.today())),
        "status": status if status in ("COMPLETE", "VERIFIED") else "PENDING",
        "approved": bool(header) and brief.run.locked,
        "iterations": word(header.get("Iterations")) or 0,
        "worktree": word(header.get("Worktree")) == "yes",
    }
    blank = {name: any(name in t["blank_labels"] for t in values["tasks"]) for name in _LABELS}
    blank |= {
        "Objective": not all(t.objective for t in brief.tasks),
        "Approach": not values["approach"],
    }
    if names := [name for name, is_blank in blank.items() if is_blank]:
        remarks.append(
            f"the source does not give these, so some are left blank: {', '.join(names)}"
        )
    if (truths := sum(not criterion.task for criterion in brief.criteria)) > _MOST_TRUTHS:
        remarks.append(
            f"Pilot advises {_MOST_TRUTHS} truths, not {truths}; choose with --criteria IDS"
        )
    name = one_file(request, f"{date.today()}-{slug(name_of(brief))}.md")
    return checked(
        brief, request, {name: fill("pilot-spec.md.j2", values, request.template)}, remarks
    )


def _has_label(details: str | None, name: str) -> bool:
    return bool(re.search(rf"(?im)^\*\*{name}:\*\*", details or ""))


TARGET = Target(render)
