"""A team's settings, from the nearest `briefc.toml` or `[tool.briefc]` in `pyproject.toml`."""

import os
import re
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from briefc.cache import Cache
from briefc.errors import FileError
from briefc.findings import Severity
from briefc.sources import StrPath, read_source

NEAR_NAME = r"(?i:b[cefir_-]{4,6})\b"  # "briefc", with a slip of the fingers


class CustomRule(NamedTuple):
    name: str
    message: str
    help: str
    severity: Severity
    patterns: list[list[dict[str, Any]]]
    unless: list[list[dict[str, Any]]]


class Settings(NamedTuple):
    root: str = ""  # the folder that the paths in the settings start from
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    severity: tuple[tuple[str, Severity], ...] = ()
    exclude: tuple[str, ...] = ()
    criteria: tuple[int, int] = (3, 6)
    tasks: tuple[int, int] = (3, 7)
    terms: tuple[str, ...] = ()
    model: str | None = None
    custom_rules: tuple[CustomRule, ...] = ()

    def enables(self, rule: str) -> bool:
        return rule not in self.ignore and (self.select is None or rule in self.select)

    def excludes(self, path: str) -> bool:
        """A pattern with a slash matches from `root`, one without matches any one name."""
        if not self.exclude:
            return False
        names = os.path.relpath(path, self.root).split(os.sep)
        for written in self.exclude:
            steps = written.removeprefix("./").strip("/").split("/")
            if _leads_to(steps if "/" in written.rstrip("/") else ["**", *steps], names):
                return True
        return False


def _leads_to(steps: list[str], names: list[str]) -> bool:
    """Whether a glob matches a path or a folder above it. Only `**` crosses folders."""
    depths = {0}  # how many names the steps so far can have taken
    for step in steps:
        if "**" in step and depths:
            depths = set(range(min(depths), len(names) + 1))
        if step != "**":
            depths = {n + 1 for n in depths if n < len(names) and fnmatchcase(names[n], step)}
    return bool(depths)


class SettingsFinder:
    """Finds each file's settings. Raises `FileError` for a settings file that is wrong."""

    def __init__(self, cache: Cache, config: StrPath | None = None) -> None:
        self._cache = cache
        self._by_folder: dict[str, Settings] = {}
        self._chosen = None
        if config is not None:
            self._chosen = self._read(os.fspath(config))
            if self._chosen is None:
                raise FileError(os.fspath(config), "has no [tool.briefc] table")

    def for_file(self, path: str) -> Settings:
        return self._chosen or self._in(os.path.dirname(os.path.abspath(path)))

    def _in(self, folder: str) -> Settings:
        if folder not in self._by_folder:
            self._by_folder[folder] = self._nearest(folder)
        return self._by_folder[folder]

    def _nearest(self, folder: str) -> Settings:
        for name in ("briefc.toml", "pyproject.toml"):
            path = os.path.join(folder, name)
            if os.path.isfile(path) and (settings := self._read(os.path.relpath(path))):
                return settings
        parent = os.path.dirname(folder)
        at_top = parent == folder or os.path.lexists(os.path.join(folder, ".git"))
        return Settings() if at_top else self._in(parent)

    def _read(self, path: str) -> Settings | None:
        source = read_source(path)
        if os.path.basename(path) == "pyproject.toml" and not _may_be_ours(source.text):
            return None
        # Validation needs pydantic, which takes longer to import than a whole cached run.
        key = self._cache.key("settings", os.path.abspath(path), source.text)
        stored = self._cache.get(key)
        if stored is None or any(read_source(file).text != text for file, text in stored["files"]):
            from briefc.config.validation import validated

            stored = validated(source)
            self._cache.put(key, stored)
        return _settings(stored["settings"]) if stored["settings"] else None


def _may_be_ours(text: str) -> bool:
    return "briefc" in text or bool(re.search(rf"tool\.{NEAR_NAME}", text))


def _settings(data: dict[str, Any]) -> Settings:
    fields: dict[str, Any] = {
        name: tuple(it) if isinstance(it, list) else it for name, it in data.items()
    }
    fields["severity"] = tuple(data["severity"].items())
    fields["custom_rules"] = tuple(CustomRule(**rule) for rule in data["custom_rules"])
    return Settings(**fields)
