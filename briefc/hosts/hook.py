"""`briefc hook EVENT`: read a host's JSON on standard input, and answer it.

Whatever goes wrong, the exit code is 0 and the answer is empty. To both hosts exit code 2 means
"block", and a fault of briefc's own must never hold an agent.
"""

import json
import os
import sys
from importlib import import_module

USAGE = """\
Usage: briefc hook EVENT

  Answer a hook of Claude Code or Codex, given its JSON on standard input.
  `briefc install` sets these up. The exit code is always 0.

Events:
  edit        Hand the findings on a just-edited brief back to the agent.
  stop        Hold the agent until its Buildout has come to an honest end.
  statusline  Print how far the run has come.
"""
# Each is the module whose `answer` serves it. The hosts' own names for the events work too.
_EVENTS = {
    "edit": "after_edit",
    "afteredit": "after_edit",
    "posttooluse": "after_edit",
    "stop": "stop_guard",
    "stopguard": "stop_guard",
    "statusline": "status_line",
    "status": "status_line",
}


def main(arguments: list[str]) -> None:
    try:
        _say(_answer(arguments))
    except BaseException as error:
        _complain(f"briefc hook: ignored a fault: {error!a}\n")


def _answer(arguments: list[str]) -> str:
    if "--help" in arguments or "-h" in arguments:
        return USAGE
    event = "".join(filter(str.isalpha, "".join(arguments[:1]))).lower()
    if event not in _EVENTS or len(arguments) > 1 or sys.stdin.isatty():
        _complain(USAGE)
        return ""
    payload = json.loads(sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape"))
    if not isinstance(payload, dict):
        raise ValueError("the payload is no JSON object")
    reply = import_module(f"briefc.hosts.{_EVENTS[event]}").answer(payload)
    return json.dumps(reply) + "\n" if reply and isinstance(reply, dict) else reply or ""


def _say(text: str) -> None:
    try:
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # Python would try again as it exits, and fail the hook.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _complain(text: str) -> None:
    try:
        sys.stderr.write(text)
    except (AttributeError, OSError, ValueError):  # There is nowhere to say it.
        return
