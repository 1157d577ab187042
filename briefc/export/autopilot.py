"""`--to autopilot`: spec.md in the checkbox shape. Autopilot writes progress.json itself."""

from briefc.brief import Brief
from briefc.export.data import brief_data
from briefc.export.fitting import goal_gaps, ids_fit, losses, renumber, require, task_gaps
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.export.workflow import checked, mark_criteria, name_of, one_file

_HELD = frozenset({"dependencies", "task ticks", "criterion ticks"})
_OWN_TAGS = ("mode:", "phase_end")


def render(brief: Brief, request: Request) -> Rendered:
    require(brief, request.to, goal_gaps(brief) | task_gaps(brief))
    values = brief_data(brief)
    values["title"] = name_of(brief)
    for task in values["tasks"]:
        task["own_tags"] = [tag for tag in task["tags"] if tag.startswith(_OWN_TAGS)]
        task["tags"] = [tag for tag in task["tags"] if not tag.startswith(_OWN_TAGS)]
    tags_fit = not any(task["tags"] for task in values["tasks"])
    remarks = list(losses(brief, request.to, _HELD | ({"task tags"} if tags_fit else set())))
    if not brief.criteria:
        remarks.append("the source has no criteria, so the spec has no Success Criteria")
    if any(task.done for task in brief.tasks):
        remarks.append("Autopilot takes a task's state from progress.json, not from its tick")
    if not ids_fit(values["tasks"], "[0-9]+"):
        remarks += renumber(values, "task", "Autopilot")
    remarks += renumber(values, "criterion", "Autopilot")
    mark_criteria(values)
    text = fill("autopilot.md.j2", values, request.template)
    return checked(brief, request, {one_file(request, "spec.md"): text}, remarks)


TARGET = Target(render)
