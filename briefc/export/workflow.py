"""What the targets that write another workflow's files share."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from briefc import formats
from briefc.brief import Brief
from briefc.errors import FileError
from briefc.export.targets import Rendered, Request
from briefc.formats.entries import criterion_from
from briefc.formats.markdown import Document
from briefc.text import Source


def mark_criteria(values: dict[str, Any]) -> None:
    """Give each criterion a `line`: its text, behind a label only where that is needed."""
    referred_to = values["misfire"] or values["oracle"] or any(t["covers"] for t in values["tasks"])
    for position, criterion in enumerate(values["criteria"], 1):
        line = ("(oracle) " if criterion["oracle"] else "") + criterion["text"]
        if referred_to or not _reads_as(line, criterion["text"]):
            line = f"Criterion {position}: {line}"
        criterion["line"] = line


def _reads_as(line: str, text: str) -> bool:
    """A text such as `# of rows is 3` or `[x] is shown` would change its meaning after a bullet."""
    document = Document(Source("", f"- {line}"))
    return any(criterion_from(block, document, 1).text == text for block in document.blocks)


def name_of(brief: Brief) -> str:
    return str(brief.title or brief.goal).split("\n")[0]


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())[:4]) or "change"


def one_file(request: Request, usual_name: str) -> str:
    """The file's name within `-o`, when that is a folder."""
    output = request.output or ""
    return usual_name if os.path.isdir(output) or output.endswith(("/", os.sep)) else ""


def checked(brief: Brief, request: Request, files: dict[str, str], remarks: list[str]) -> Rendered:
    changes = () if request.template else _changes(brief, files)
    return Rendered(files, (*remarks, *changes))


def _changes(brief: Brief, files: Mapping[str, str]) -> Iterator[str]:
    """Text that imitates the target's own grammar cannot be escaped, only pointed out."""
    try:
        back = formats.read([Source(name or "-", text) for name, text in files.items()], named=True)
    except FileError as error:
        yield f"what was written cannot be read back: it {error.cause}"
        return
    before = {"criteria": [c.text for c in brief.criteria], "tasks": [t.title for t in brief.tasks]}
    after = ([c.text for c in back.brief.criteria], [t.title for t in back.brief.tasks])
    for (kind, old), new in zip(before.items(), after, strict=True):
        if sorted(old) != sorted(new):
            yield f"some text looks like the target's own syntax: check the {kind} in the result"
