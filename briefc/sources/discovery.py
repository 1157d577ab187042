"""Turn the paths a user gave into the files to read."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from briefc.errors import FileError, os_cause
from briefc.sources.git import fields, git, repository_root

MARKDOWN = (".md", ".markdown")
_NEVER_ENTERED = {".git", ".hg", ".tox", ".venv", "__pycache__", "node_modules", "site-packages"}


class Target(NamedTuple):
    """The files that make one brief."""

    paths: tuple[str, ...]
    named: bool  # the user named it, so it may be a bare list and may not be skipped


def find(paths: Sequence[str], usual_folders: Iterable[str]) -> Iterator[Target | FileError]:
    """A target for each named file and each Markdown file in a named folder, once each.

    With no paths, the project's `usual_folders` are searched, however deep they lie.
    """
    named = {os.path.abspath(path) for path in paths}
    seen: set[str] = set()
    for path in _expand(paths) if paths else _in_usual_folders(usual_folders):
        if isinstance(path, FileError):
            yield path
        elif (absolute := os.path.abspath(path)) not in seen:
            seen.add(absolute)
            yield Target((path,), named=absolute in named)


def project_root() -> str:
    return os.path.relpath(repository_root(".") or ".")


def files_under(folder: str) -> Iterator[str | FileError]:
    """The Markdown files below a folder, but for those that git ignores."""
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    # An ignored folder lists as empty, and then it was asked for on purpose.
    if repository_root(folder) and (names := fields(git(folder, *listing))):
        kept = (name for name in names if _NEVER_ENTERED.isdisjoint(name.split("/")))
        paths = [os.path.join(folder, name) for name in kept]
    else:
        paths = []
        unreadable: list[OSError] = []
        for parent, folders, files in os.walk(folder, onerror=unreadable.append):
            folders[:] = [name for name in folders if name not in _NEVER_ENTERED]
            paths += [os.path.join(parent, name) for name in files]
        yield from (FileError(error.filename, os_cause(error)) for error in unreadable)
    for path in sorted(paths):
        # Pipes, devices and links that lead nowhere are not files.
        if path.lower().endswith(MARKDOWN) and os.path.isfile(path):
            yield os.path.normpath(path)


def _expand(paths: Iterable[str]) -> Iterator[str | FileError]:
    for path in paths:
        if os.path.isdir(path):
            yield from files_under(path)
        else:
            yield path


def _in_usual_folders(usual_folders: Iterable[str]) -> Iterator[str | FileError]:
    root = project_root()
    markers = [f"/{folder}/" for folder in usual_folders]
    for path in files_under(root):
        if isinstance(path, str):
            inner = "/" + os.path.relpath(path, root).replace(os.sep, "/")
            if any(marker in inner for marker in markers):
                yield os.path.relpath(path)
