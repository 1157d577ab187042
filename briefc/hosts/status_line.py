"""Claude Code's status line: the session's own run, or else the project's latest open one."""

import os
import re

from briefc.hosts.payloads import Payload, text_at, working_folder
from briefc.hosts.watches import current, watches_of

_MOST_PARSED = 3  # It runs after every message.


def answer(payload: Payload) -> str:
    if watches := watches_of(text_at(payload, "session_id")).records():
        line = next(filter(None, (current(watch)["line"] for watch in reversed(watches))), "")
    else:
        line = _latest_in(working_folder(payload))
    return line and f"{line}\n"


def _latest_in(folder: str) -> str:
    from briefc import formats
    from briefc.errors import FileError
    from briefc.reporters.terminal import one_line
    from briefc.runs.progress import Progress
    from briefc.sources import read_source
    from briefc.sources.discovery import Target, find
    from briefc.sources.git import repository_root

    roots = {folder, repository_root(folder) or folder}
    places = [os.path.join(root, usual) for root in roots for usual in formats.usual_folders()]
    if not (places := sorted(filter(os.path.isdir, places))):
        return ""
    targets = [target.paths for target in find(places, ()) if isinstance(target, Target)]
    parsed = 0
    for paths in sorted(targets, key=lambda it: (max(map(os.path.getmtime, it)), it), reverse=True):
        try:
            sources = [read_source(path) for path in paths]
            if re.search(r"(?m)^Status: VERIFIED\b", sources[0].text[:1000]):
                continue
            if (parsed := parsed + 1) > _MOST_PARSED:
                break
            run = Progress.of(formats.read(sources, named=False).brief)
        except FileError:
            continue
        # Without a header that can say VERIFIED, a run is over once its tasks are.
        is_open = run.format in ("buildout", "pilot-spec") or run.tasks_done < run.tasks
        if is_open and run.phase != "verified" and run.format != "draft":
            return one_line(run.line)
    return ""
