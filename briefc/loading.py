"""Read one brief from a path."""

import os

from briefc import formats
from briefc.brief import Brief
from briefc.errors import FileError
from briefc.sources import StrPath, read_source


def parse_path(path: StrPath) -> formats.Parsed:
    name = os.fspath(path)
    if os.path.isdir(name):
        raise FileError(name, "is a folder; name the brief in it")
    return formats.read([read_source(name)], named=True)


def load(path: StrPath) -> Brief:
    """The brief in a file, or on standard input for `-`. Raises `BriefcError` if there is none."""
    return parse_path(path).brief
