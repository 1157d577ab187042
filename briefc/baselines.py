"""The earlier versions that a brief is held to: as first locked, and as last committed."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from briefc import formats
from briefc.cache import Cache
from briefc.errors import FileError
from briefc.sources.history import SameBrief, repositories
from briefc.text import Source, gist

if TYPE_CHECKING:
    from briefc.brief import Brief

_HEADER = r"(?im)^\W{0,8}(?:approved|rounds|type\W{1,8}build)\b"
_APPROVED = r"(?im)^\W{0,8}approved\W{1,8}yes\b"


def brief_in(source: Source | None) -> "Brief | None":
    """The brief in a version of a file, if it holds one."""
    try:
        return formats.read([source], named=False).brief if source else None
    except FileError:
        return None


def rename_test() -> SameBrief:
    """Tells whether a renamed file is the same run: it keeps its goal, or most of its criteria."""
    read = functools.cache(brief_in)  # Each deleted file is compared with each added one.

    def same_brief(old: Source, new: Source) -> bool:
        before, after = read(old), read(new)
        if not before or not after:
            return False
        if before.goal and gist(before.goal) == gist(after.goal or ""):
            return True
        kept = {gist(criterion.text) for criterion in after.criteria}
        shared = sum(gist(criterion.text) in kept for criterion in before.criteria)
        return before.title == after.title and shared * 2 >= len(kept) > 0

    return same_brief


def locked_versions(sources: Sequence[Source], cache: Cache) -> dict[str, Source]:
    """By path, each file's first committed version with a locked contract, where it has one."""
    found: dict[str, Source] = {}
    # Removing the header must not end the watch, so the usual folder counts too.
    watched = (s for s in sources if "docs/builds/" in s.path or re.search(_HEADER, s.text))
    for repository in repositories(watched):
        head, complete = repository.head()
        if not head:
            continue
        keys = {name: cache.key("locked", head, name) for name in repository.files}
        texts = {name: cache.get(key) if complete else None for name, key in keys.items()}
        if unknown := [name for name, text in texts.items() if text is None]:
            committed = repository.committed(unknown)
            for name, versions in repository.versions(unknown, committed, rename_test()).items():
                texts[name] = _first_locked(repository.files[name].path, versions) or ""
                # An uncommitted file's past depends on the working tree, not only on `head`.
                if complete and name in committed:
                    cache.put(keys[name], texts[name])
        paths = {name: source.path for name, source in repository.files.items()}
        found |= {paths[name]: Source(paths[name], text) for name, text in texts.items() if text}
    return found


def locked_brief(source: Source, cache: Cache) -> "Brief | None":
    """One file's contract as it was first committed locked."""
    return brief_in(locked_versions([source], cache).get(source.path))


def versions_at(revision: str, sources: Sequence[Source]) -> dict[str, Source]:
    """By path, each file as it was at `revision`, where it existed."""
    return {
        old.path: old
        for repository in repositories(sources)
        for old in repository.at(revision, rename_test()).values()
    }


def _first_locked(path: str, versions: Iterable[str]) -> str | None:
    for text in versions:
        if approved := re.search(_APPROVED, text):
            # The header alone settles it, and costs a fraction of the whole to parse.
            header = text[: approved.end()] + text[approved.end() :].partition("\n## ")[0]
            brief = brief_in(Source(path, header))
            if brief and brief.run.locked:
                return text
    return None
