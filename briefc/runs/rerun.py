"""Run a Verification Record's commands again. Only `verify --run` does, and only once asked."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from briefc.processes import wait_and_end
from briefc.sources.git import repository_root

if TYPE_CHECKING:
    from briefc.runs.verification import CommandRow, Verification

_TAIL_BYTES = 4000
_TAIL_LINES = 10


class Rerun(NamedTuple):
    command: str
    recorded: str
    result: Literal["pass", "fail", "timeout"]
    exit_code: int | None
    output: str  # its last lines

    @property
    def contradicts_record(self) -> bool:
        return self.recorded == "pass" and self.result != "pass"


def working_folder(path: str) -> str:
    """The root of the file's repository; outside git, the folder that holds `docs/builds/`."""
    folder = os.path.dirname(os.path.abspath(path))
    project = folder.removesuffix(os.path.join(os.sep, "docs", "builds"))
    return repository_root(folder) or (project if project != folder else os.getcwd())


def rerun(
    verification: "Verification", timeout: float, announce: Callable[[str], None]
) -> "Verification":
    """The verification with each command's present result, and a reason for each lost pass."""
    folder = working_folder(verification.path)
    reruns = []
    for row in verification.commands:
        announce(row.command)
        reruns.append(_run(row, folder, timeout))
    reasons = (
        f"`{run.command}` is recorded as a pass, but now "
        + (f"exits {run.exit_code}." if run.exit_code else f"runs past the limit of {timeout:g} s.")
        for run in reruns
        if run.contradicts_record
    )
    return verification._replace(reruns=tuple(reruns), reasons=(*verification.reasons, *reasons))


def _run(row: "CommandRow", folder: str, timeout: float) -> Rerun:
    # A file, unlike a pipe, is not held open by a server that the command leaves behind.
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            row.command,
            shell=True,
            executable=shutil.which("bash"),  # Agents record what they typed into bash.
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        code = wait_and_end(process, timeout)
        output.seek(max(0, output.seek(0, os.SEEK_END) - _TAIL_BYTES))
        tail = "\n".join(output.read().decode(errors="replace").splitlines()[-_TAIL_LINES:])
    if code is None:
        return Rerun(row.command, row.recorded, "timeout", None, tail)
    return Rerun(row.command, row.recorded, "fail" if code else "pass", code, tail)
