"""The briefs that a session has edited, and how each stood when it was last read.

A watch holds the brief's `paths`, whether the session is `held` to it, a `checksum` of the files
and the fields of a `Standing`. While the checksum matches, no hook has to parse anything.
"""

import os

from briefc.hosts.store import Shelf, checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Watch = dict[str, Any]

_LARGEST = 4_000_000  # Past what lint reads.


def watches_of(session: str) -> Shelf:
    return Shelf("watches", session)


def files_checksum(paths: list[str]) -> int:
    texts = []
    for path in filter(os.path.isfile, paths):
        with open(path, encoding="utf-8", errors="replace", newline="") as file:
            texts.append(file.read(_LARGEST))
    return checksum("".join(texts))


def current(watch: "Watch") -> "Watch":
    """The watch as the files are now: an edit made through the shell fires no hook."""
    try:
        if files_checksum(watch["paths"]) == watch["checksum"]:
            return watch
    except OSError:  # Reading it again below names the cause.
        pass
    from briefc.hosts.standing import read_again

    standing = read_again(watch["paths"])
    if standing.checksum is None and not watch["still_open"]:  # An ended run was put away.
        return watch | {"line": ""}
    return watch | standing._asdict()
