"""How far runs have come. This is on the status line's path: no checks, git history or cache."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from briefc import formats
from briefc.brief import Brief, Task
from briefc.errors import FileError, NoBrief
from briefc.sources import STDIN, StrPath, path_names, read_source

Phase = Literal["goal", "build", "judge", "verified"]
_BAR_WIDTH = 5
# Where a workflow gives every brief the same file name, the folder tells them apart.
_COMMON_NAMES = ("spec", "tasks", "plan", "brief", "proposal", "requirements", "readme", "progress")


class Progress(NamedTuple):
    path: str
    format: str
    slug: str
    status: str | None  # as the file claims it; `verify` says whether VERIFIED is earned
    phase: Phase
    tasks_done: int
    tasks: int
    criteria_done: int
    criteria: int
    rounds: int | None

    @classmethod
    def of(cls, brief: Brief) -> "Progress":
        tasks = tracked_tasks(brief)
        return cls(
            brief.source.path,
            brief.format,
            _slug(brief),
            brief.run.status,
            _phase(brief, tasks),
            sum(task.done for task in tasks),
            len(tasks),
            sum(criterion.done for criterion in brief.criteria),
            len(brief.criteria),
            brief.run.rounds,
        )

    @property
    def bar(self) -> str:
        """Empty only when no task is done, and full only when all are."""
        filled = self.tasks_done and max(1, _BAR_WIDTH * self.tasks_done // self.tasks)
        return "█" * filled + "░" * (_BAR_WIDTH - filled)

    @property
    def line(self) -> str:
        rounds = "" if self.rounds is None else f" r{self.rounds}"
        return f"Build: {self.slug} {self.phase} {self.bar} {self.tasks_done}/{self.tasks}{rounds}"


class Overview(NamedTuple):
    runs: tuple[Progress, ...]
    skipped: tuple[str, ...]  # found in a folder, but no brief
    failures: tuple[FileError, ...]  # could not be read


def status(paths: StrPath | Iterable[StrPath] = ()) -> Overview:
    """The progress of each brief in files and folders; with none, the project's usual folders."""
    runs, skipped, failures = [], [], []
    for result, named in _read(path_names(paths)):
        if isinstance(result, formats.Parsed):
            runs.append(Progress.of(result.brief))
        elif isinstance(result, NoBrief) and not named:
            skipped.append(result.path)
        else:
            failures.append(result)
    return Overview(tuple(runs), tuple(skipped), tuple(failures))


def status_line(brief: Brief) -> str:
    """The run in one line, as in `Build: running-brand build ███░░ 3/5 r2`."""
    return Progress.of(brief).line


def tracked_tasks(brief: Brief) -> list[Task]:
    """The tasks that count. Beside a checklist, a section that it does not list has no state."""
    return checklist(brief) or list(brief.tasks)


def checklist(brief: Brief) -> list[Task]:
    return [task for task in brief.tasks if not task.span.written.startswith("#")]


def _read(paths: list[str]) -> Iterator[tuple[formats.Parsed | FileError, bool]]:
    """Each brief or failure, and whether the user named its file."""
    from briefc.sources.discovery import find

    for target in find(paths, formats.usual_folders()):
        if isinstance(target, FileError):
            yield target, True
            continue
        sources = []
        for path in target.paths:
            try:
                sources.append(read_source(path))
            except FileError as error:
                yield error, target.named
        yield from ((each, target.named) for each in formats.read_each(sources, named=target.named))


def _phase(brief: Brief, tasks: list[Task]) -> Phase:
    claimed = re.match(r"(?i)\W*(verified|complete)\b", brief.run.status or "")
    if claimed:
        return "verified" if claimed[1].lower() == "verified" else "judge"
    if any(key == "Approved" for key, _ in brief.header) or brief.run.locked:
        return "build" if brief.run.locked else "goal"
    # With no lock in the format, the ticks are all that tells.
    done = [task.done for task in tasks]
    started = any(done) or (brief.run.status or "").lower() in ("building", "paused")
    return "goal" if not started else "judge" if done and all(done) else "build"


def _slug(brief: Brief) -> str:
    if brief.source.path == STDIN:
        return "-".join(re.findall(r"\w+", (brief.title or "stdin").lower()))
    folder, file = os.path.split(os.path.abspath(brief.source.path))
    name = os.path.splitext(file)[0]
    if name.lower() in _COMMON_NAMES and brief.format != "draft":
        folder = folder.removesuffix(f"{os.sep}artifacts").removesuffix(f"{os.sep}.autopilot")
        name = name if folder.endswith(f"{os.sep}builds") else os.path.basename(folder) or name
    return re.sub(r"^\d{4}-\d\d-\d\d-(?=.)", "", name)
