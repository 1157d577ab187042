"""Ask git about a repository. Without git or a repository, every answer is empty."""

import os
from collections.abc import Iterable

# git sets these for its hooks, where they would pin every question to the hook's repository.
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def repository_root(folder: str) -> str | None:
    folder = os.path.realpath(folder)
    while not os.path.lexists(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def git(folder: str, *arguments: str, stdin: bytes = b"") -> bytes:
    """What the command prints, or nothing if it fails."""
    import subprocess

    environment = {name: value for name, value in os.environ.items() if name not in _LOCATORS}
    # A partial clone would fetch missing blobs, and briefc makes no network request.
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
    settings = ["-c", "core.fsmonitor=false", "-c", "log.showSignature=false"]
    command = ["git", "-C", folder, *settings, *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, env=environment)
    except OSError:
        return b""
    return done.stdout if done.returncode == 0 else b""


def fields(output: bytes) -> list[str]:
    """The entries of output that was asked for with `-z`."""
    return [os.fsdecode(field) for field in output.split(b"\0") if field]


def read_blobs(root: str, ids: Iterable[str], limit: int) -> dict[str, bytes]:
    """The content of each blob that exists and is no larger than `limit`."""
    listing = git(root, "cat-file", "--batch-check", stdin="\n".join(set(ids)).encode())
    found = [line.split() for line in listing.splitlines()]
    wanted = [row for row in found if row[1] == b"blob" and int(row[2]) <= limit]
    output = git(root, "cat-file", "--batch", stdin=b"\n".join(row[0] for row in wanted))
    blobs, end = {}, -1
    for name, _, size in wanted if output else ():
        start = output.index(b"\n", end + 1) + 1
        end = start + int(size)
        blobs[name.decode()] = output[start:end]
    return blobs
