"""Fill the templates. Users' text only ever passes through as a value, so it stays text."""

import traceback
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from briefc.errors import FileError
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
        loader=FileSystemLoader(import_module("briefc.templates").__path__[0]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: "" if value is None else value,
    )
    environment.filters["nested"] = _nested
    environment.filters["labelled"] = _labelled
    return environment


def _nested(markdown: str) -> str:
    """Markdown indented to stand under a list item. jinja's `indent` also splits at form feeds."""
    return "\n".join(line and f"  {line}" for line in markdown.split("\n"))


def _labelled(markdown: str, label: str) -> str:
    """A label and its text; a list starts on the line below."""
    is_list = markdown.split(" ", 1)[0].lstrip("0123456789") in ("-", "*", "+", ".", ")")
    return f"**{label}:**" + ("\n" if is_list else " ") + markdown
