"""The stop guard: hold the session that works on a locked contract until it ends honestly."""

import time

from briefc.hosts.payloads import Payload, bulleted, shown, text_at, working_folder
from briefc.hosts.store import Shelf
from briefc.hosts.watches import current, watches_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from briefc.hosts.watches import Watch

# Below Claude Code's own cap of 8, at which a stop looks like a pass. Codex has none.
MAX_IDLE_BLOCKS = 6
MAX_BLOCKS = 30
SECOND_STOP_SECONDS = 60


def answer(payload: Payload) -> dict[str, str]:
    session = text_at(payload, "session_id")
    if not session or text_at(payload, "hook_event_name") == "SubagentStop":
        return {}
    held = [current(watch) for watch in watches_of(session).records() if watch["held"]]
    if not held:
        return {}
    folder, stops = working_folder(payload), Shelf("stops")
    if payload.get("background_tasks") or payload.get("session_crons"):
        # The turn that their result starts is not the user's, so its stop is no second stop.
        stops.put(session, stops.get(session) | {"blocked_at": 0})
        return {}
    unfinished = [watch for watch in held if watch["still_open"]]
    if not unfinished:
        notice = " ".join(_not_verified(watch, folder) for watch in held if watch["verdict"])
        is_news = notice and notice != stops.get(session).get("told")
        stops.put(session, {"told": notice})
        return {"systemMessage": f"briefc: {notice}"} if is_news else {}
    tally = _counted(stops.get(session), sum(watch["progress"] for watch in held))
    if why := _reason_to_let_go(tally, payload):
        # The next edit of the brief takes the session back under guard.
        for watch in unfinished:
            watches_of(session).put(watch["paths"][0], watch | {"held": False})
        stops.remove(session)
        notice = " ".join(_not_verified(watch, folder) for watch in unfinished)
        return {"systemMessage": f"briefc let the agent stop {why}. {notice}"}
    # Saved before the answer: a block that cannot be counted might never end.
    stops.put(session, tally | {"blocked_at": time.time()})
    return {"decision": "block", "reason": _block(unfinished, folder)}


def _counted(before: "dict[str, Any]", progress: int) -> "dict[str, Any]":
    """The tally with one more block. Unticking a box to tick it again is no progress."""
    most = before.get("progress", -1)
    return {
        "blocks": before.get("blocks", 0) + 1,
        "idle_blocks": 1 if progress > most else before["idle_blocks"] + 1,
        "progress": max(progress, most),
        "blocked_at": before.get("blocked_at", 0),
    }


def _reason_to_let_go(tally: "dict[str, Any]", payload: Payload) -> str:
    # The flag is set while the agent carries on after a block, so only the user's turn clears it.
    is_quick = 0 <= time.time() - tally["blocked_at"] <= SECOND_STOP_SECONDS
    if is_quick and not payload.get("stop_hook_active"):
        return f"on a second stop within {SECOND_STOP_SECONDS} seconds"
    if tally["idle_blocks"] > MAX_IDLE_BLOCKS:
        return f"at its cap of {MAX_IDLE_BLOCKS} blocks with no progress"
    return f"at its cap of {MAX_BLOCKS} blocks" if tally["blocks"] > MAX_BLOCKS else ""


def _not_verified(watch: "Watch", folder: str) -> str:
    return f"The run is not verified: {shown(watch['paths'][0], folder)} {watch['verdict']}."


def _block(unfinished: "list[Watch]", folder: str) -> str:
    """The latest brief in full; the others come up once it has ended."""
    *others, watch = unfinished
    lines = [
        f"briefc: {shown(watch['paths'][0], folder)} {watch['verdict']}. Still open:",
        bulleted(watch["still_open"]),
        *(f"Also unfinished: {shown(other['paths'][0], folder)}" for other in others[-5:]),
        watch["way_out"],
        f"The user can leave the run by stopping twice within {SECOND_STOP_SECONDS} seconds.",
    ]
    return "\n".join(lines)
