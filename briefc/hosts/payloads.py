"""Reading a host's JSON, where any field may be absent or null, and fitting an answer to it."""

import os

Payload = dict[str, object]
_PATCH_HEADS = ("*** Add File: ", "*** Update File: ", "*** Move to: ")
# Hosts move a longer answer to a file: Codex at about 2,500 tokens.
_ROOM = 6000
_ITEM_ROOM = 800


def text_at(payload: object, *route: str) -> str:
    for key in route:
        payload = payload.get(key) if isinstance(payload, dict) else None
    return payload if isinstance(payload, str) else ""


def working_folder(payload: Payload) -> str:
    return os.path.abspath(text_at(payload, "cwd") or text_at(payload, "workspace", "current_dir"))


def edited_paths(payload: Payload) -> list[str]:
    """The files that an edit left: Claude Code names one, and Codex sends its whole patch."""
    only_read = text_at(payload, "tool_name") == "Read"  # under a matcher that the user widened
    names = [] if only_read else [text_at(payload, "tool_input", "file_path")]
    for line in text_at(payload, "tool_input", "command").split("\n"):
        if line.startswith(_PATCH_HEADS):
            names.append(line.partition(": ")[2].strip())
    folder = working_folder(payload)
    paths = dict.fromkeys(os.path.normpath(os.path.join(folder, name)) for name in names if name)
    return [path for path in paths if os.path.isfile(path)]


def shown(path: str, folder: str) -> str:
    """A path as the agent in `folder` would type it."""
    return path.removeprefix(os.path.join(os.path.realpath(folder), ""))


def bulleted(items: list[str]) -> str:
    """As many items as an answer has room for, and a count of the rest."""
    lines, room = list[str](), _ROOM
    for item in items:
        line = f"- {item}" if len(item) <= _ITEM_ROOM else f"- {item[:_ITEM_ROOM]}…"
        if (room := room - len(line.encode(errors="replace")) - 1) < 0:
            return "\n".join([*lines, f"- and {len(items) - len(lines)} more"])
        lines.append(line)
    return "\n".join(lines)
