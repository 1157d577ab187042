"""Turn the paths a user gave into the files to read."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from briefc.errors import FileError, os_cause
from briefc.formats.listing import ARCHIVES, LISTINGS, Listing, fits
from briefc.sources.git import fields, git, repository_root

MARKDOWN = (".md", ".markdown")
_NEVER_ENTERED = {".git", ".hg", ".tox", ".venv", "__pycache__", "node_modules", "site-packages"}
_CONTRACT_FILES = {name for listing in LISTINGS for name in listing.files}
_MEMBERS = _CONTRACT_FILES | {name for listing in LISTINGS for name in listing.companions}


class Target(NamedTuple):
    """A file, or the files of a folder that by their names make one brief."""

    paths: tuple[str, ...]
    named: bool  # the user named it, so it may be a bare list and may not be skipped


def find(paths: Sequence[str], usual_folders: Iterable[str]) -> Iterator[Target | FileError]:
    """A target for each named file, and for each file or set of files in a named folder.

    With no paths, the project's `usual_folders` are searched, however deep they lie.
    """
    files: dict[str, str] = {}  # as given, by absolute path
    found: set[str] = set()
    for path, in_folder in _expand(paths) if paths else _in_usual_folders(usual_folders):
        if isinstance(path, FileError):
            yield path
            continue
        files.setdefault(absolute := os.path.abspath(path), path)
        if in_folder:
            found.add(absolute)
    named = {os.path.abspath(path) for path in paths}
    groups: dict[str, list[str]] = {}
    homes = _homes(found)
    for absolute in files:
        groups.setdefault(homes.get(absolute, absolute), []).append(absolute)
    for group in groups.values():
        yield Target(tuple(files[path] for path in group), not group[1:] and group[0] in named)


def project_root() -> str:
    return os.path.relpath(repository_root(".") or ".")


def files_under(folder: str) -> Iterator[str | FileError]:
    """The Markdown and workflow files below a folder, but for those that git ignores."""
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
        wanted = path.lower().endswith(MARKDOWN) or os.path.basename(path).lower() in _MEMBERS
        if wanted and os.path.isfile(path):
            yield os.path.normpath(path)


def _homes(paths: set[str]) -> dict[str, str]:
    """The folder whose brief each file may be part of, going by names. Content decides later."""
    homes = {p: os.path.dirname(p) for p in paths if os.path.basename(p).lower() in _MEMBERS}
    names: dict[str, set[str]] = defaultdict(set)
    for path, folder in homes.items():
        names[folder].add(os.path.basename(path).lower())
    for path in paths:
        # A spec.md with tasks beside it has a folder of its own.
        if len(names[os.path.dirname(path)] & _CONTRACT_FILES) > 1:
            continue
        parts = path.split(os.sep)
        for depth in range(len(parts) - 2, 0, -1):
            folder, inner = os.sep.join(parts[:depth]), "/".join(parts[depth:])
            beside = names.get(folder)
            if beside and any(
                beside.intersection(each.files) and fits(inner, each.files + each.companions)
                for each in LISTINGS
            ):
                homes[path] = folder
                break
    return homes


def _expand(paths: Iterable[str]) -> Iterator[tuple[str | FileError, bool]]:
    for path in paths:
        if os.path.isdir(path):
            yield from ((inner, True) for inner in files_under(path))
        else:
            yield path, False


def _in_usual_folders(usual_folders: Iterable[str]) -> Iterator[tuple[str, bool]]:
    root = project_root()
    wanted = set(usual_folders)
    homes = [(home, each) for each in LISTINGS for home in each.usual_folders if home in wanted]
    for path in files_under(root):
        if isinstance(path, str):
            inner = "/" + os.path.relpath(path, root).replace(os.sep, "/")
            archived = any(f"/{archive}/" in inner for archive in ARCHIVES)
            is_usual = (f"/{home}/" in inner and _may_belong(inner, each) for home, each in homes)
            if not archived and any(is_usual):
                yield os.path.relpath(path), True


def _may_belong(path: str, listing: Listing) -> bool:
    """A folder such as `specs/` holds much else: go by the names of the workflow's files."""
    parts = path.split("/")
    tails = ("/".join(parts[depth:]) for depth in range(len(parts)))
    return not listing.files or any(fits(t, listing.files + listing.companions) for t in tails)
