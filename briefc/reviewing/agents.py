"""Ask an installed agent for a review: read-only, with a time limit, and with no hooks."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from briefc.errors import BriefcError, os_cause
from briefc.processes import wait_and_end
from briefc.reviewing.issues import SCHEMA, Category, Level, Severity

_MAX_BYTES = 2_000_000


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class ReplyIssue(_Strict):
    severity: Severity
    category: Category
    title: str
    description: str
    suggested_fix: str


class Reply(_Strict):
    plan_file: str
    review_summary: str
    alignment_score: Level
    risk_level: Level
    issues: list[ReplyIssue]


def ask(agent: str, prompt: str, timeout: float) -> Reply:
    """Raises `BriefcError` when the agent is missing, slow, fails, or sends anything else."""
    if not (program := shutil.which(agent)):
        raise BriefcError(
            f"`{agent}` is not installed, or not on PATH; `briefc review --prompt` prints the "
            "request for any other agent"
        )
    with tempfile.TemporaryDirectory(prefix="briefc-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "prompt").write_bytes(prompt.encode(errors="replace"))
        (folder / "schema.json").write_text(json.dumps(SCHEMA))
        code = _run([program, *_arguments(agent, folder)], folder, timeout)
        output, errors, final = (_read(folder / file) for file in ("out", "err", "reply.json"))
    if code is None:
        raise BriefcError(f"{agent} gave no review within {timeout:g} seconds; raise --timeout")
    if code:
        raise BriefcError(f"{agent} failed with exit code {code}: {_complaint(output, errors)}")
    reply = _parsed(agent, final or output)
    try:
        return Reply.model_validate(_from_envelope(reply) if agent == "claude" else reply)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the reply"
        raise BriefcError(f"{agent}'s reply is not a review: {place}: {first['msg']}") from error


def _arguments(agent: str, folder: Path) -> list[str]:
    if agent == "claude":
        return [
            *("-p", "--output-format", "json", "--json-schema", json.dumps(SCHEMA)),
            *("--tools", "Read,Grep,Glob", "--permission-mode", "dontAsk"),
            *("--safe-mode", "--no-session-persistence"),
        ]
    return [
        *("exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check"),
        *("-c", "features.hooks=false"),
        *("--output-schema", str(folder / "schema.json"), "-o", str(folder / "reply.json"), "-"),
    ]


def _run(command: list[str], folder: Path, timeout: float) -> int | None:
    # Files, unlike pipes, cannot be held open by a process that the agent leaves behind.
    with (
        open(folder / "prompt", "rb") as prompt,
        open(folder / "out", "wb") as output,
        open(folder / "err", "wb") as errors,
    ):
        try:
            process = subprocess.Popen(
                command, stdin=prompt, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise BriefcError(f"{command[0]} cannot be started: {os_cause(error)}") from error
        return wait_and_end(process, timeout)


def _read(path: Path) -> str:
    if not path.is_file():
        return ""
    with open(path, "rb") as file:
        return file.read(_MAX_BYTES).decode(errors="replace").strip()


def _parsed(agent: str, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        said = f"is not JSON: {text[:200]}" if text else "is empty"
        raise BriefcError(f"{agent}'s reply {said}") from error


def _from_envelope(envelope: Any) -> Any:
    if not isinstance(envelope, dict):
        raise BriefcError("claude's reply is not a result object")
    subtype, said = envelope.get("subtype"), str(envelope.get("result") or "no message")[:300]
    if envelope.get("is_error") or subtype != "success":
        raise BriefcError(f"claude did not finish the review ({subtype or 'no result'}): {said}")
    if envelope.get("structured_output") is None:
        raise BriefcError(f"claude finished without a structured review: {said}")
    return envelope["structured_output"]


def _complaint(output: str, errors: str) -> str:
    """Claude reports a missing login on stdout, in its envelope; Codex reports on stderr."""
    try:
        return str(json.loads(output)["result"])[:300]
    except (ValueError, LookupError, TypeError, RecursionError):
        return " ".join(f"{output[-300:]} {errors[-300:]}".split()) or "it printed nothing"
