"""What is installed into Claude Code and Codex, and where. No `project` means the user's home."""

import json
import os
import tomllib
from collections.abc import Iterator
from typing import Any

from briefc.errors import FileError
from briefc.export.templating import fill
from briefc.hosts.install.generated import Generated
from briefc.hosts.install.plan import Setup, content
from briefc.hosts.install.settings import HookSettings, parsed

_SKILL = "skills/briefc/SKILL.md"
_REVIEWER = "agents/briefc-build-review"
_SHARED_STATUS_LINE = (
    "If you share these settings, move `statusLine` to .claude/settings.local.json, or it takes "
    "the place of each teammate's own."
)


def claude(project: str | None) -> Setup:
    personal = os.environ.get("CLAUDE_CONFIG_DIR") or _under(None, ".claude")
    folder = personal if project is None else _under(project, ".claude")
    settings = _under(folder, "settings.json")
    levels = {settings, _under(personal, "settings.json"), _under(folder, "settings.local.json")}
    status_line = not any(map(_may_set_status_line, levels))
    files = (
        HookSettings(settings, _our_settings("claude", status_line=status_line)),
        Generated(_under(folder, _SKILL), "hosts/skill.md.j2", "claude"),
        Generated(_under(folder, f"{_REVIEWER}.md"), "hosts/reviewer.md.j2", "claude"),
    )
    steps = (
        "Restart Claude Code, and accept its trust dialog if it asks: hooks wait for that.",
        *([_SHARED_STATUS_LINE] if project and status_line else []),
        "Start a run with `/briefc GOAL`.",
    )
    return Setup("Claude Code", project or _under(None), files, steps)


def codex(project: str | None) -> Setup:
    personal = os.environ.get("CODEX_HOME") or _under(None, ".codex")
    folder = personal if project is None else _under(project, ".codex")
    files = (
        HookSettings(_under(folder, "hooks.json"), _our_settings("codex", status_line=False)),
        Generated(_under(project, ".agents", _SKILL), "hosts/skill.md.j2", "codex"),
        Generated(_under(folder, f"{_REVIEWER}.toml"), "hosts/reviewer.toml.j2", "codex"),
    )
    steps = (
        "In Codex, trust the project and approve both hooks in `/hooks`. Until they are approved, "
        "Codex skips them without a word.",
        *_codex_obstacles(folder, personal),
        "Start a run with `$briefc GOAL`.",
    )
    return Setup("Codex", project or _under(None), files, steps)


def _under(folder: str | None, *names: str) -> str:
    return os.path.normpath(os.path.join(folder or os.path.expanduser("~"), *names))


def _our_settings(host: str, *, status_line: bool) -> dict[str, Any]:
    settings: dict[str, Any] = json.loads(fill("hosts/settings.json.j2", {"host": host}))
    return settings if status_line else {"hooks": settings["hooks"]}


def _may_set_status_line(path: str) -> bool:
    try:
        return "statusLine" in parsed(path, content(path) or "")
    except FileError:  # It cannot be read, and there is only one status line to displace.
        return True


def _codex_obstacles(folder: str, personal: str) -> Iterator[str]:
    for layer in dict.fromkeys((folder, personal)):
        path = _under(layer, "config.toml")
        try:
            config = tomllib.loads(content(path) or "")
        except (FileError, tomllib.TOMLDecodeError):  # Codex reports that itself.
            continue
        features = config.get("features")
        if isinstance(features, dict) and features.get("hooks") is False:
            yield f"Remove `hooks = false` from [features] in {path}: it turns every hook off."
        if layer == folder and "hooks" in config:
            yield f"Codex warns about hooks in both {path} and hooks.json; keep to the second."
