"""Fill the templates. Users' text only ever passes through as a value, so it stays text."""

import re
import traceback
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from briefc.errors import FileError
from briefc.folders import data_folder
from briefc.sources import read_source


def fill(name: str, values: Mapping[str, Any], own: str | None = None) -> str:
    """The bundled template `name`, or the user's `own` template file, filled with `values`."""
    if own is None:
        return _environment().get_template(name).render(values)
    text = read_source(own).text
    try:
        return _environment().from_string(text).render(values)
    except TemplateSyntaxError as error:
        raise FileError(own, f"line {error.lineno}: {error.message}") from error
    except TemplateNotFound as error:
        raise FileError(own, f"briefc has no template `{error.name}` to include") from error
    except Exception as error:  # A template is a program, and may fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == "<template>"]
        raise FileError(own, f"{''.join(lines[-1:])}{error}") from error


@cache
def _environment() -> SandboxedEnvironment:
    # Sandboxed, since a template may come with a repository that the user has not read.
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(data_folder("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: "" if value is None else value,
    )
    environment.filters["nested"] = _nested
    environment.filters["labelled"] = _labelled
    environment.filters["code"] = _code
    environment.filters["flat"] = _flat
    environment.filters["fenced"] = _fenced
    environment.filters["beyond"] = _beyond
    return environment


def _nested(markdown: str) -> str:
    """Markdown indented to stand under a list item. jinja's `indent` also splits at form feeds."""
    return "\n".join(line and f"  {line}" for line in markdown.split("\n"))


def _labelled(markdown: str, label: str) -> str:
    """A label and its text; a list starts on the line below."""
    is_list = markdown.split(" ", 1)[0].lstrip("0123456789") in ("-", "*", "+", ".", ")")
    below = is_list or markdown.startswith("```")
    return f"**{label}:**" + ("\n" if below else " ") + markdown


def _code(command: str) -> str:
    """A command in backticks or, when it has several lines, in a fence."""
    if "\n" in command:
        return _fenced(command)
    space = " " if "`" in command else ""
    return f"{_ticks(command, 1)}{space}{command}{space}{_ticks(command, 1)}"


def _fenced(commands: str) -> str:
    return f"{_ticks(commands, 3)}sh\n{commands}\n{_ticks(commands, 3)}"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _flat(markdown: str, start: str = "") -> str:
    """Headings, or those that match `start`, as bold lines: they must not pass for the target's."""
    fence = r"^ *(?P<ticks>`{3,}|~{3,})(?s:.*?)(?:^ *(?P=ticks)|\Z)"
    pattern = rf"(?im){fence}|^ *#{{1,6}}[ \t]+(?P<title>{start}.*)"
    return re.sub(pattern, lambda m: f"**{m['title']}**" if m["title"] else m[0], markdown)


def _beyond(commands: Iterable[str], markdown: str | None) -> list[str]:
    """The commands that this text does not give already under a Verify label."""
    label = re.search(r"(?im)^\W*(?:verif\w*|test command)\W*:", markdown or "")
    said = label.string[label.start() :] if label else ""
    lines = {line.strip() for line in said.split("\n")}
    return [c for c in commands if f"`{c}`" not in said and c.split("\n")[0] not in lines]
