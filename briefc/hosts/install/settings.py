"""An agent's JSON settings, with briefc's hooks among the user's own."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from briefc.errors import FileError
from briefc.hosts.install.json_text import Route, appended, removed


class HookSettings:
    def __init__(self, path: str, ours: dict[str, Any]) -> None:
        """`ours` is the settings file as it would be with nothing of the user's in it."""
        self.path = path
        self._ours = ours

    def with_briefc(self, text: str | None) -> str:
        text = _or_empty(text)
        if "hooks" not in parsed(self.path, text):
            text = appended(text, (), {}, "hooks")
        for event, (group,) in self._ours["hooks"].items():
            settings = parsed(self.path, text)
            wanted = group["hooks"][0]["command"]
            if event not in settings["hooks"]:
                text = appended(text, ("hooks",), [group], event)
            # The user may have put something in front, such as `uv run`.
            elif not any(wanted in command for _, command in _handlers(settings, event)):
                text = appended(text, ("hooks", event), group)
        if "statusLine" in self._ours and "statusLine" not in parsed(self.path, text):
            text = appended(text, (), self._ours["statusLine"], "statusLine")
        return text

    def without_briefc(self, text: str) -> str | None:
        while route := next(_our_commands(settings := parsed(self.path, text)), None):
            # What held nothing but this goes too; a group is nothing without its handlers.
            while route and (len(route) == 4 or len(_at(settings, route[:-1])) == 1):
                route = route[:-1]
            if not route:
                return None
            text = removed(text, route)
        return text

    def remarks(self, text: str) -> Iterator[str]:
        if parsed(self.path, text).get("disableAllHooks"):
            yield f"{self.path} sets `disableAllHooks`, so no hook runs"


def parsed(path: str, text: str) -> dict[str, Any]:
    """The settings in `text`. Raises `FileError` unless they have a shape that can be added to."""

    def refuse(fault: str) -> NoReturn:
        raise FileError(path, f"{fault}; nothing was changed")

    try:
        plain = _or_empty(text).removeprefix("\ufeff")
        settings = json.loads(plain, parse_constant=lambda word: refuse(f"`{word}` is not JSON"))
    except json.JSONDecodeError as error:
        refuse(f"is not valid JSON (line {error.lineno}, column {error.colno}: {error.msg})")
    except (RecursionError, ValueError):
        refuse("holds a number too long or values nested too deeply to read")
    if not isinstance(settings, dict):
        refuse("does not hold a JSON object")
    if not isinstance(hooks := settings.get("hooks", {}), dict):
        refuse("`hooks` is not an object")
    for event in ("PostToolUse", "Stop"):
        if not isinstance(hooks.get(event, []), list):
            refuse(f"`hooks.{event}` is not a list")
    return settings


def _or_empty(text: str | None) -> str:
    return text if text and text.strip("\ufeff \t\r\n") else "{}\n"


def _our_commands(settings: dict[str, Any]) -> Iterator[Route]:
    found = [it for event in settings.get("hooks", ()) for it in _handlers(settings, event)]
    found.append((("statusLine",), _command(settings.get("statusLine"))))
    # A command that does anything more is the user's own.
    return (route for route, command in found if re.fullmatch(r"briefc hook [\w-]+", command))


def _handlers(settings: dict[str, Any], event: str) -> Iterator[tuple[Route, str]]:
    for n, group in enumerate(_items(settings["hooks"][event])):
        for m, handler in enumerate(_items(group.get("hooks")) if isinstance(group, dict) else ()):
            yield ("hooks", event, n, "hooks", m), _command(handler)


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _command(handler: object) -> str:
    return str(handler.get("command")) if isinstance(handler, dict) else ""


def _at(value: Any, route: Route) -> Any:
    for name in route:
        value = value[name]
    return value
