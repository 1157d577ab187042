"""`--to openspec`: a change folder, with a scenario for each criterion."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any

from briefc.brief import Brief
from briefc.errors import BriefcError
from briefc.export.fitting import (
    contract_gaps,
    ids_fit,
    losses,
    ordered_data,
    renumber,
    require,
    take_section,
)
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.export.workflow import checked, mark_criteria, name_of, slug
from briefc.text import CODE_SPAN

_HELD = frozenset({"task ticks", "scenario names", "the grouping of criteria"})
_STEP = r"(?:(?i:\*\*(?:given|when|then|and|but)\*\*)|(?:WHEN|THEN) )"


def render(brief: Brief, request: Request) -> Rendered:
    if request.template:
        raise BriefcError("--to openspec writes several files, and takes no template")
    require(brief, request.to, contract_gaps(brief))
    values = ordered_data(brief)
    capability = slug(name_of(brief))
    remarks = list(losses(brief, request.to, _HELD))
    remarks.append(f"every requirement is written as ADDED to one capability, `{capability}`")
    groups = [task["id"].split(".")[0] for task in values["tasks"]]
    if not ids_fit(values["tasks"], r"[0-9]+\.[0-9]+") or len(list(groupby(groups))) > len(
        set(groups)
    ):
        remarks += renumber(values, "task", "OpenSpec", prefix="1.")
    remarks += renumber(values, "criterion", "OpenSpec")
    mark_criteria(values)
    requirements = list(_requirements(brief, values))
    if not all(requirement["is_binding"] for requirement in requirements):
        remarks.append(
            "where the source has no SHALL statement, the requirement points to its scenarios"
        )
    if any(requirement["statement"] for requirement in requirements):
        take_section(values, "added requirements", "modified requirements")
    values |= {
        "capability": capability,
        "requirements": requirements,
        "changes": take_section(values, "what changes"),
        "why": take_section(values, "why"),
        "impact": take_section(values, "impact"),
    }
    files = {
        ".openspec.yaml": f"schema: spec-driven\ncreated: {date.today()}\n",
        "proposal.md": fill("openspec/proposal.md.j2", values),
        f"specs/{capability}/spec.md": fill("openspec/spec.md.j2", values),
    }
    if brief.tasks:
        # OpenSpec takes any checkbox for a task, even a nested or fenced one.
        for task in values["tasks"]:
            boxes = r"(?m)^([ \t]*(?:[-*+]|\d+[.)])[ \t]+)\[[ xX]\] ?"
            task["details"] = task["details"] and re.sub(boxes, r"\1", task["details"])
        files["tasks.md"] = fill("openspec/tasks.md.j2", values)
    if values["notes"]:
        files["design.md"] = fill("openspec/design.md.j2", values)
    return checked(brief, request, files, remarks)


def _requirements(brief: Brief, values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    uses: Counter[str] = Counter()
    pairs = zip(brief.criteria, values["criteria"], strict=True)
    for requirement, group in groupby(pairs, lambda pair: pair[0].requirement):
        name = (requirement and requirement.name) or name_of(brief)
        statement = str(requirement.statement or "") if requirement else ""
        uses[name.lower()] += 1
        yield {
            "name": name if uses[name.lower()] == 1 else f"{name} ({uses[name.lower()]})",
            "statement": statement,
            "is_binding": bool(re.search(r"\b(?:SHALL|MUST)\b", statement)),
            "scenarios": [data | {"steps": _steps(data["line"])} for _, data in group],
        }


def _steps(line: str) -> list[str]:
    """The line, broken before each step that it marks. Joined by spaces, it is whole again."""
    gaps = re.finditer(rf"{CODE_SPAN}|(?<=[^\s:)]) (?={_STEP})", line)
    cuts = [gap.start() for gap in gaps if not gap["ticks"]]
    return [line[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, None], strict=True)]


TARGET = Target(render)
