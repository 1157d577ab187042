"""The export targets, and what passes between `export` and each."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from briefc.brief import Brief

# Target -> the module in this package whose `TARGET` renders it.
TARGETS = {
    "generic": "portable",
    "claude": "portable",
    "codex": "portable",
    "buildout": "buildout",
    "json": "json",
    "claude-skill": "skill",
    "codex-skill": "skill",
    "pilot-spec": "pilot_spec",
    "circuit": "circuit",
    "autopilot": "autopilot",
    "openspec": "openspec",
}


class Request(NamedTuple):
    to: str
    output: str | None = None
    template: str | None = None  # the user's own
    force: bool = False


class Rendered(NamedTuple):
    files: dict[str, str]  # by path within the output folder; a single file has the name ""
    remarks: tuple[str, ...] = ()
    start: str = ""  # printed once the files are written


class Target(NamedTuple):
    render: Callable[[Brief, Request], Rendered]
    lints: bool = True


def target_named(name: str) -> Target:
    target: Target = import_module(f"briefc.export.{TARGETS[name]}").TARGET
    return target
