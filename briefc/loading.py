"""Read one brief from a path."""

import os

from briefc import formats
from briefc.brief import Brief
from briefc.errors import FileError, NoBrief
from briefc.sources import STDIN, StrPath, read_source
from briefc.sources.discovery import find


def parse_path(path: StrPath) -> formats.Parsed:
    name = os.fspath(path)
    if name == STDIN or not os.path.isdir(name):
        return formats.read([read_source(name)], named=True)
    briefs = []
    for target in find([name], ()):
        if isinstance(target, FileError):
            raise target
        for result in formats.read_each(list(map(read_source, target.paths)), named=False):
            if isinstance(result, formats.Parsed):
                briefs.append(result)
            elif not isinstance(result, NoBrief):
                raise result
    # A README or a note beside a workflow's files is not a rival to them.
    briefs = [parsed for parsed in briefs if parsed.brief.format != "draft"] or briefs
    if not briefs:
        raise NoBrief(name, "is a folder with no brief in it")
    if briefs[1:]:
        first = briefs[0].brief.source.path
        example = os.path.dirname(first) if briefs[0].documents[1:] else first
        raise FileError(name, f"is a folder of {len(briefs)} briefs; name one, such as {example}")
    return briefs[0]


def load(path: StrPath) -> Brief:
    """The brief in a file, in a workflow's folder, or on standard input for `-`.

    Raises `BriefcError` if there is none.
    """
    return parse_path(path).brief
