"""`--to circuit`: a run's brief.md and plan.md."""

from briefc.brief import Brief
from briefc.errors import BriefcError
from briefc.export.fitting import (
    contract_gaps,
    losses,
    ordered_data,
    renumber,
    require,
    take_section,
    task_gaps,
)
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.export.workflow import checked, mark_criteria, name_of
from briefc.formats.circuit import ADJACENT_OUTPUTS
from briefc.formats.markdown import Document
from briefc.formats.shell import commands_in
from briefc.text import Source

# Each gated section, and the names that it may have in the source.
_SECTIONS = {
    "Scope": ("scope", "in scope", "what changes"),
    "Output Types": ("output types",),
    "Approach": ("approach", "fix approach", "architecture"),
}


def render(brief: Brief, request: Request) -> Rendered:
    if request.template:
        raise BriefcError("--to circuit writes two files, and takes no template")
    values = ordered_data(brief)
    sections = {title: take_section(values, *names) for title, names in _SECTIONS.items()}
    commands = values["verify"] or [each for task in values["tasks"] for each in task["verify"]]
    if not values["verify"] and (noted := take_section(values, "verification commands")):
        commands.extend(commands_in(None, Document(Source("", noted)).blocks))
    lacking = contract_gaps(brief) | task_gaps(brief)
    lacking["Verification Commands (give each with --verify COMMAND)"] = not commands
    for title, text in sections.items():
        lacking[f'{title} (give it with --section "{title}=...")'] = not text
    require(brief, request.to, lacking)
    remarks = list(losses(brief, request.to, frozenset({"verify commands"})))
    remarks += renumber(values, "task", "Circuit")
    remarks += renumber(values, "criterion", "Circuit")
    mark_criteria(values)
    values |= {
        "title": name_of(brief),
        "sections": sections,
        "verify": list(dict.fromkeys(map(str, commands))),
        "rollback": take_section(values, "rollback triggers"),
        "adjacent": take_section(values, "adjacent output checklist"),
        "outputs": ADJACENT_OUTPUTS,
    }
    if not values["adjacent"]:
        remarks.append("the Adjacent-Output Checklist is blank: mark each output required or N/A")
    files = {f"{name}.md": fill(f"circuit/{name}.md.j2", values) for name in ("brief", "plan")}
    return checked(brief, request, files, remarks)


TARGET = Target(render)
