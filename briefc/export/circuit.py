"""`--to circuit`: a run's brief.md and plan.md."""

from collections.abc import Iterator
from typing import Any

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
from briefc.formats.vocabulary import plain_name
from briefc.text import Source

# Each gated section, and the names that it may have in the source.
_SECTIONS = {
    "Scope": ("scope", "in scope", "what changes"),
    "Output Types": ("output types",),
    "Approach": ("approach", "fix approach", "architecture"),
}
_COMMAND_SECTIONS = ("verification commands", "verification", "verify", "test commands")


def render(brief: Brief, request: Request) -> Rendered:
    if request.template:
        raise BriefcError("--to circuit writes two files, and takes no template")
    values = ordered_data(brief)
    sections = {title: take_section(values, *names) for title, names in _SECTIONS.items()}
    commands = values["verify"] or [each for task in values["tasks"] for each in task["verify"]]
    if not values["verify"]:
        commands.extend(_noted_commands(values))
    lacking = contract_gaps(brief) | task_gaps(brief)
    lacking["Verification Commands (give each with --verify COMMAND)"] = not commands
    require(brief, request.to, lacking)
    remarks = list(losses(brief, request.to, frozenset({"verify commands"})))
    if absent := [title for title, text in sections.items() if not text]:
        remarks.append(
            f"the source does not give these, so they only refer to the slices: {', '.join(absent)}"
            '; give each with --section "NAME=TEXT"'
        )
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


def _noted_commands(values: dict[str, Any]) -> Iterator[str]:
    """A section that is more than its commands also stays among the notes."""
    for note in list(values["notes"]):
        if plain_name(note["title"]) in _COMMAND_SECTIONS:
            blocks = Document(Source("", note["body"])).blocks
            yield from (commands := commands_in(None, blocks))
            if commands and all(block.kind == "fence" for block in blocks):
                values["notes"].remove(note)


TARGET = Target(render)
