"""Earlier versions of files, from git, followed through renames."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from briefc.errors import BriefcError, FileError
from briefc.sources import MAX_BYTES, STDIN, decode
from briefc.sources.git import fields, git, read_blobs, repository_root
from briefc.text import Source

# Whether a deleted file and an added one are the same brief. git's own guess goes by shared
# lines, which takes two short briefs from one template for a rename.
SameBrief = Callable[[Source, Source], bool]
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames")


class _Change(NamedTuple):
    commit: str
    name: str
    old_blob: str
    new_blob: str
    status: str


class Repository:
    """The files of one repository, each named by its path from the root."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.files: dict[str, Source] = {}

    def head(self) -> tuple[str | None, bool]:
        """The current commit, and whether all the history behind it is here."""
        answer = git(self.root, "rev-parse", "--is-shallow-repository", "HEAD").decode().split()
        return (answer[1], answer[0] == "false") if answer else (None, False)

    def at(self, revision: str, same: SameBrief) -> dict[str, Source]:
        """Each file as it was at `revision`, under the name it had then."""
        options = ("--verify", "--quiet", "--end-of-options")
        commit = git(self.root, "rev-parse", *options, f"{revision}^{{commit}}").decode().strip()
        if not commit:
            if revision == "HEAD":  # Nothing is committed yet.
                return {}
            raise BriefcError(f"git knows no revision `{revision}` in {self.root}")
        tree = self._tree(commit, self.files)
        texts = self._texts(tree.values())
        found = {name: texts[blob] for name, blob in tree.items() if blob in texts}
        moved = self._moved_since(commit, self.files.keys() - tree.keys(), same)
        found |= {name: old.raw for name, old in moved.items()}
        return {name: Source(self.files[name].path, text) for name, text in found.items()}

    def committed(self, names: Iterable[str]) -> set[str]:
        return set(self._tree("HEAD", names))

    def versions(
        self, names: Iterable[str], committed: set[str], same: SameBrief
    ) -> dict[str, list[str]]:
        """The text of every committed version of each file, oldest first.

        A file that is not among the `committed` may have been renamed since the last commit.
        """
        past: dict[str, list[str]] = {name: [] for name in names}
        following = {name: name for name in past}  # today's name -> its name at the time
        moved = self._moved_since("HEAD", past.keys() - committed, same)
        following |= {name: old.path for name, old in moved.items()}
        seen = set(following.items())
        while following:
            log = self._log(set(following.values()))
            texts = self._texts(change.new_blob for changes in log.values() for change in changes)
            births: dict[str, dict[str, Source]] = defaultdict(dict)
            for name, then in following.items():
                readable = [change for change in log[then] if change.new_blob in texts]
                past[name][:0] = [texts[change.new_blob] for change in readable]
                if readable:
                    births[readable[0].commit][name] = Source(name, past[name][0])
            following = dict(set(self._before(births, same)) - seen)
            seen.update(following.items())
        return past

    def _moved_since(self, commit: str, names: set[str], same: SameBrief) -> dict[str, Source]:
        if not names:
            return {}
        gone = self._changes("diff-index", *_RAW, "--diff-filter=D", commit, "--", "*.md")
        return self._renamed({name: self.files[name] for name in names}, gone, same)

    def _before(
        self, births: dict[str, dict[str, Source]], same: SameBrief
    ) -> Iterator[tuple[str, str]]:
        """The earlier name of each file whose first commit was really a rename."""
        command = ("diff-tree", "--stdin", "-r", *_RAW, "--diff-filter=D", "--", "*.md")
        deletions: dict[str, list[_Change]] = defaultdict(list)
        for change in self._changes(*command, stdin="".join(f"{commit}\n" for commit in births)):
            deletions[change.commit].append(change)
        for commit, gone in deletions.items():
            for name, old in self._renamed(births[commit], gone, same).items():
                yield name, old.path

    def _renamed(
        self, added: dict[str, Source], gone: list[_Change], same: SameBrief
    ) -> dict[str, Source]:
        """For each added file that continues one of the deleted, that one."""
        texts = self._texts(change.old_blob for change in gone)
        deleted = [Source(old.name, texts[old.old_blob]) for old in gone if old.old_blob in texts]
        unchanged = {old.text: old for old in deleted}
        renamed = {}
        for name, new in added.items():
            if old := unchanged.get(new.text) or next((o for o in deleted if same(o, new)), None):
                renamed[name] = old
        return renamed

    def _log(self, names: set[str]) -> dict[str, list[_Change]]:
        order = ("--reverse", "--topo-order", "--full-history", "--root")
        command = ("-c", "log.follow=false", "log", "--format=%H", *order, *_RAW, "HEAD")
        log: dict[str, list[_Change]] = {name: [] for name in names}
        for change in self._changes("--literal-pathspecs", *command, "--", *_cover(names)):
            if change.name in log and change.status != "D":
                log[change.name].append(change)
        return log

    def _tree(self, commit: str, names: Iterable[str]) -> dict[str, str]:
        wanted = set(names)
        command = ("--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", *_cover(wanted))
        entries = (entry.split("\t", 1) for entry in fields(git(self.root, *command)))
        return {name: about.split()[2] for about, name in entries if name in wanted}

    def _changes(self, *command: str, stdin: str = "") -> list[_Change]:
        changes, commit = [], ""
        entries = iter(fields(git(self.root, *command, stdin=stdin.encode())))
        for entry in entries:
            if entry.lstrip().startswith(":"):
                changes.append(_Change(commit, next(entries), *entry.split()[2:5]))
            else:
                commit = entry.strip()
        return changes

    def _texts(self, blobs: Iterable[str]) -> dict[str, str]:
        texts = {}
        wanted = set(blobs)
        for blob, data in read_blobs(self.root, wanted, MAX_BYTES).items() if wanted else ():
            with suppress(FileError):  # A version that cannot be read is no base for anything.
                texts[blob] = decode(blob, data).raw
        return texts


def repositories(sources: Iterable[Source]) -> list[Repository]:
    """The repositories that hold these files; files outside git are left out."""

    @cache
    def locate(folder: str) -> tuple[str, str] | None:
        root = repository_root(folder)
        return (root, os.path.relpath(os.path.realpath(folder), root)) if root else None

    found: dict[str, Repository] = {}
    for source in sources:
        linked = os.path.islink(source.path)
        folder, file = os.path.split(os.path.realpath(source.path) if linked else source.path)
        if source.path != STDIN and (place := locate(folder or ".")):
            root, inner = place
            name = posixpath.normpath(posixpath.join(inner.replace(os.sep, "/"), file))
            found.setdefault(root, Repository(root)).files[name] = source
    return list(found.values())


def _cover(names: set[str]) -> list[str]:
    """Few pathspecs that match all of `names`: git tries each on every entry of every commit."""
    return sorted(names if len(names) <= 8 else {posixpath.dirname(name) or "." for name in names})
