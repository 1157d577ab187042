"""`--to json`: the brief as it was read, whatever lint thinks of it."""

import json

from briefc.brief import Brief
from briefc.errors import BriefcError
from briefc.export.data import brief_data
from briefc.export.targets import Rendered, Request, Target


def render(brief: Brief, request: Request) -> Rendered:
    if request.template:
        raise BriefcError("--to json takes no template")
    return Rendered({"": json.dumps(brief_data(brief), indent=2) + "\n"})


TARGET = Target(render, lints=False)
