"""The after-edit hook. It runs after every edit, so it rules a file out as early as it can."""

import os

from briefc.hosts.payloads import Payload, edited_paths, text_at, working_folder

_MARKDOWN = (".md", ".markdown")
# What gives a brief away under any name, where its headings do not. Formats' own signs are looser.
_MARKS = (
    *("type: build", " rounds:", " approved:", " iterations:", "[depends:", "[mode:", "[kind:"),
    *("# spec:", "# requirement:", "# feature specification", "# brief:", "# plan:"),
)


def answer(payload: Payload) -> dict[str, object]:
    paths = [path for path in edited_paths(payload) if may_be_brief(path)]
    if not paths:
        return {}
    from briefc.hosts.feedback import feedback

    return feedback(paths, text_at(payload, "session_id"), working_folder(payload))


def may_be_brief(path: str) -> bool:
    """A test that needs no parser. The readers decide about what passes it."""
    name, place = os.path.basename(path).lower(), path.replace(os.sep, "/")
    if not name.endswith((*_MARKDOWN, ".json", ".yaml")):
        return False
    from briefc.errors import FileError
    from briefc.formats.listing import LISTINGS
    from briefc.sources import read_source

    is_markdown = name.endswith(_MARKDOWN)
    by_name = [listing for listing in LISTINGS if name in listing.files]
    for listing in by_name + [each for each in LISTINGS if is_markdown and not each.files]:
        if any(f"/{folder}/" in place for folder in listing.usual_folders):
            return True
    try:
        text = read_source(path).text if is_markdown or by_name else ""
    except FileError:
        return False
    gist = " ".join(["", *text.lower().replace("*", "").split()])
    marks = [*_MARKS, *(sign for listing in by_name for sign in listing.signs)]
    return any(mark in gist for mark in marks) or (is_markdown and _names_a_contract(text))


def _names_a_contract(text: str) -> bool:
    from briefc.formats.vocabulary import role_of

    labels = {line.partition(":")[0] for line in text.split("\n")}
    short = (label for label in labels if len(label) <= 60 or label.startswith("#"))
    return any(role_of(label, heading=True) in ("criteria", "goal") for label in short)
