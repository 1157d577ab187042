"""The earlier versions that a brief is held to: as first locked, and as last committed."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from briefc import formats
from briefc.cache import Cache
from briefc.errors import FileError
from briefc.sources.history import repositories
from briefc.text import Source, gist

if TYPE_CHECKING:
    from briefc.brief import Brief

_HEADER = r"(?im)^\W{0,8}(?:approved|rounds|type\W{1,8}build)\b"
_APPROVED = r"(?im)^\W{0,8}approved\W{1,8}yes\b"


class Reader:
    """Parses each version of a file once, however many questions are asked about it."""

    def __init__(self) -> None:
        self._parsed: dict[tuple[str, str], formats.Parsed] = {}

    def brief_in(self, source: Source | None) -> "Brief | None":
        if source is None:
            return None
        key = source.path, source.raw
        try:
            if key not in self._parsed:
                self._parsed[key] = formats.read([source], named=False)
        except FileError:
            return None
        return self._parsed[key].brief

    def same_brief(self, old: Source, new: Source) -> bool:
        """Whether a renamed file is the same run: it keeps its goal, or most of its criteria."""
        before, after = self.brief_in(old), self.brief_in(new)
        if not before or not after:
            return False
        if before.goal and gist(before.goal) == gist(after.goal or ""):
            return True
        kept = {gist(criterion.text) for criterion in after.criteria}
        shared = sum(gist(criterion.text) in kept for criterion in before.criteria)
        return before.title == after.title and shared * 2 >= len(kept) > 0

    def first_locked(self, path: str, versions: Iterable[str]) -> str | None:
        for text in versions:
            if approved := re.search(_APPROVED, text):
                # The header alone settles it, and costs a fraction of the whole to parse.
                header = text[: approved.end()] + text[approved.end() :].partition("\n## ")[0]
                brief = self.brief_in(Source(path, header))
                if brief and brief.run.locked:
                    return text
        return None


def locked_versions(
    sources: Sequence[Source], cache: Cache, reader: Reader | None = None
) -> dict[str, Source]:
    """By path, each file's first committed version with a locked contract, where it has one."""
    reader = reader or Reader()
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
            for name, versions in repository.versions(
                unknown, committed, reader.same_brief
            ).items():
                texts[name] = reader.first_locked(repository.files[name].path, versions) or ""
                # An uncommitted file's past depends on the working tree, not only on `head`.
                if complete and name in committed:
                    cache.put(keys[name], texts[name])
        paths = {name: source.path for name, source in repository.files.items()}
        found |= {paths[name]: Source(paths[name], text) for name, text in texts.items() if text}
    return found


def locked_brief(source: Source, cache: Cache) -> "Brief | None":
    """One file's contract as it was first committed locked."""
    reader = Reader()
    return reader.brief_in(locked_versions([source], cache, reader).get(source.path))


def versions_at(revision: str, sources: Sequence[Source], reader: Reader) -> dict[str, Source]:
    """By path, each file as it was at `revision`, where it existed."""
    return {
        old.path: old
        for repository in repositories(sources)
        for old in repository.at(revision, reader.same_brief).values()
    }
