"""One brief packed as a skill: a constant SKILL.md, with the user's text in a file beside it."""

import os
import re

from briefc.brief import Brief
from briefc.errors import BriefcError
from briefc.export import portable
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill

_NAME = r"(?=.{1,64}\Z)[a-z0-9]+(?:-[a-z0-9]+)*"
_HOMES = {"claude": ".claude/skills", "codex": ".agents/skills"}


def render(brief: Brief, request: Request) -> Rendered:
    host = request.to.removesuffix("-skill")
    if request.output is None:
        example = f"-o {_HOMES[host]}/{_name_for(brief)}"
        raise BriefcError(f"--to {request.to} writes a folder: name one, as in {example}")
    # A skill is named after its folder. One that cannot give the name gets a folder inside it.
    folder = os.path.abspath(request.output)
    name, inner = os.path.basename(folder), ""
    if name == "skills" or not re.fullmatch(_NAME, name):
        name = inner = _name_for(brief)
    packed = portable.render(brief, request._replace(to=host, output=None))
    files = {
        "SKILL.md": fill("hosts/brief-skill.md.j2", {"name": name}),
        "brief.md": packed.files[""],
    }
    if host == "codex":
        files[os.path.join("agents", "openai.yaml")] = fill("hosts/openai.yaml.j2", {})
    remarks = packed.remarks
    if (
        not (folder if inner else os.path.dirname(folder))
        .replace(os.sep, "/")
        .endswith(_HOMES[host])
    ):
        remarks += (f"the agent finds this skill once its folder is in {_HOMES[host]}/",)
    start = f"{'/' if host == 'claude' else '$'}{name}\n"
    return Rendered({os.path.join(inner, path): it for path, it in files.items()}, remarks, start)


def _name_for(brief: Brief) -> str:
    words = re.findall(r"[a-z0-9]+", (brief.title or brief.goal or "").lower())
    return "-".join(words[:4])[:64].strip("-") or "brief"


TARGET = Target(render)
