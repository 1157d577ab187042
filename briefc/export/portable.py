"""The portable brief, for any agent or for Claude Code or Codex, and its `/goal` line."""

import re
from collections.abc import Iterator
from typing import Any

from briefc.brief import Brief
from briefc.errors import FileError
from briefc.export.fitting import ordered_data, renumber
from briefc.export.targets import Rendered, Request, Target
from briefc.export.templating import fill
from briefc.formats.buildout.log import LAST_ROUND, read_log
from briefc.reporters.terminal import one_line

# Claude Code collapses a longer paste, and a collapsed `/goal` silently sets no goal.
GOAL_LINE_LIMIT = 800
_PROTOCOL_TITLE = "How the run is judged"
_OPTIONAL = ("misfire", "constraints", "assumed", "reference", "out_of_scope", "verify", "log")


def render(brief: Brief, request: Request) -> Rendered:
    rounds = _rounds(brief)
    ticked = any(entry.done for entry in brief.criteria) or any(task.done for task in brief.tasks)
    values = ordered_data(brief)
    # The source's own ids, such as T001, stay beside the numbers.
    for kind, key in (("criterion", "criteria"), ("task", "tasks")):
        if not all(re.fullmatch(r"\d+[a-z]?(?:\.\d+)?", entry["id"]) for entry in values[key]):
            own_ids = [entry["id"] for entry in values[key]]
            renumber(values, kind, request.to)
            for entry, own in zip(values[key], own_ids, strict=True):
                entry["own_id"] = None if own.isdecimal() else own
    values |= {
        "resuming": bool(ticked or rounds or brief.run.log),
        "rounds": rounds or brief.run.rounds,
        "rounds_left": max(LAST_ROUND - rounds, 0),
        "path": request.output,
    }
    values["notes"] = list(_without_own_words(values))
    text = fill(f"{request.to}.md.j2", values, request.template)
    start = _goal_line(brief, request) if request.output and request.to != "generic" else ""
    return Rendered({"": text}, tuple(_gaps(brief, rounds)), start)


def _rounds(brief: Brief) -> int:
    """The rounds judged. A draft has no header to count them, but its log may."""
    stated = brief.run.rounds
    return max(read_log(brief.run.log).judged, default=0) if stated is None else stated


def _without_own_words(values: dict[str, Any]) -> Iterator[dict[str, str]]:
    """The notes of a brief that was itself exported, less the lines that export wrote."""
    if not any(note["title"] == _PROTOCOL_TITLE for note in values["notes"]):
        yield from values["notes"]
        return
    bare = {**values, **dict.fromkeys(_OPTIONAL), "criteria": [], "tasks": [], "notes": []}
    own = {
        line
        for host in ("claude", "codex")
        for path in (None, "brief.md")
        for line in fill(f"{host}.md.j2", bare | {"path": path}).split("\n")
        if line
    }
    for note in values["notes"]:
        body = "\n".join(line for line in note["body"].split("\n") if line not in own)
        if body := body.strip("\n"):
            yield {"title": note["title"].removeprefix("Background: "), "body": body}


def _goal_line(brief: Brief, request: Request) -> str:
    """The line quotes the goal when that fits, and leaves it to the file rather than cut it."""
    path = request.output or ""
    for goal in (brief.goal, None) if one_line(path) == path else ():
        values = {"host": request.to, "path": path, "goal": goal and one_line(goal)}
        line = " ".join(fill("goal-line.j2", values).strip().split("\n"))
        if len(line.encode("utf-16-le", "surrogatepass")) // 2 <= GOAL_LINE_LIMIT:
            return line + "\n"
    raise FileError(path, f"this path does not fit a /goal line of {GOAL_LINE_LIMIT} characters")


def _gaps(brief: Brief, rounds: int) -> Iterator[str]:
    if not brief.goal:
        yield 'there is no goal; give one with --goal "..."'
    if not brief.criteria:
        yield "there are no criteria, so the brief has the agent draft them"
    if brief.criteria and not brief.oracles:
        yield "no criterion is marked as the oracle; choose one with --oracle ID"
    if not brief.tasks:
        yield "there are no tasks, so the brief has the agent draft them"
    if not brief.misfire:
        yield "there is no misfire, so the brief has the agent work one out"
    if brief.run.status == "VERIFIED":
        yield "this run is marked VERIFIED, so there may be nothing left to resume"
    elif rounds >= LAST_ROUND:
        yield "all four rounds are used, so the brief allows only verifying and reporting"


TARGET = Target(render)
