"""briefc's hook in `.pre-commit-config.yaml`, edited as text so that comments and layout stay."""

import json
import os
import textwrap
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from briefc.errors import FileError
from briefc.export.templating import fill
from briefc.hosts.install.plan import Setup


def pre_commit(project: str) -> Setup:
    config = _Config(os.path.normpath(os.path.join(project, ".pre-commit-config.yaml")))
    steps = (
        f"Stage {config.path}, and run `pre-commit install` once in each clone.",
        "Everyone who commits needs `briefc` on PATH.",
    )
    return Setup("git", project, (config,), steps)


class _Config:
    def __init__(self, path: str) -> None:
        self.path = path
        self._entry = fill("hosts/pre-commit.yaml.j2", {})

    def with_briefc(self, text: str | None) -> str:
        text = text or ""
        config = self._loaded(text)
        repos = config.get("repos") or []
        if any(_is_briefc(hook) for repo in repos for hook in _hooks(repo)):
            return text
        wanted = config | {"repos": [*repos, *yaml.safe_load(self._entry)]}
        return self._checked(_with_entry(text, self._entry), wanted, "add")

    def without_briefc(self, text: str) -> str | None:
        config = self._loaded(text)
        repos = config.get("repos") or []
        # A hook from a repository was added by the user, not by `install`.
        ours = [
            (n, m)
            for n, repo in enumerate(repos)
            for m, hook in enumerate(_hooks(repo))
            if _is_briefc(hook) and repo.get("repo") == "local"
        ]
        if not ours:
            return text
        n, m = ours[0]
        key, sequence = _member(yaml.compose(text), "repos")
        if len(repos[n]["hooks"]) > 1:
            del repos[n]["hooks"][m]
            edited = _without_item(text, _member(sequence.value[n], "hooks")[1], m)
        else:
            del repos[n]
            edited = _without_item(text, sequence, n)
        if not repos and not sequence.flow_style:
            if edited.strip() == "repos:":
                return None
            colon = edited.index(":", key.end_mark.index) + 1
            edited = f"{edited[:colon]} []{edited[colon:]}"
        return self._checked(edited, config, "remove")

    def remarks(self, text: str) -> Iterator[str]:
        for repo in self._loaded(text).get("repos") or ():
            if any(map(_is_briefc, _hooks(repo))) and repo.get("repo") != "local":
                yield f"{self.path} takes the hook from {repo.get('repo')}, and was left as it is"

    def _loaded(self, text: str) -> dict[str, Any]:
        try:
            config = yaml.safe_load(text)
        except yaml.MarkedYAMLError as error:
            line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
            self._refuse(f"is not valid YAML ({line}{error.problem})")
        except (yaml.YAMLError, RecursionError, ValueError):
            self._refuse("is not valid YAML")
        config = {} if config is None else config
        if not isinstance(config, dict) or not isinstance(config.get("repos") or [], list):
            self._refuse("is no pre-commit configuration, which has a list under `repos:`")
        return config

    def _checked(self, edited: str, wanted: dict[str, Any], verb: str) -> str:
        """YAML has many layouts, so an edit counts only if it reads back as it should."""
        try:
            if yaml.safe_load(edited) == wanted:
                return edited
        except yaml.YAMLError:
            pass
        cause = f"has a layout that briefc cannot edit safely; {verb} this under `repos:` by hand"
        raise FileError(self.path, f"{cause}:\n\n{self._entry}")

    def _refuse(self, fault: str) -> NoReturn:
        raise FileError(self.path, f"{fault}; nothing was changed")


def _hooks(repo: object) -> list[Any]:
    hooks = repo.get("hooks") if isinstance(repo, dict) else None
    return hooks if isinstance(hooks, list) else []


def _is_briefc(hook: object) -> bool:
    return isinstance(hook, dict) and hook.get("id") == "briefc"


def _member(mapping: Any, name: str) -> tuple[Any, Any]:
    """The nodes of a key and its value, or two Nones."""
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else ()
    return {str(key.value): (key, value) for key, value in pairs}.get(name, (None, None))


def _with_entry(text: str, entry: str) -> str:
    key, repos = _member(yaml.compose(text), "repos")
    if key is None:
        return _with_lines(text, len(text.rstrip()), "repos:\n" + textwrap.indent(entry, "  "))
    if not repos.value or isinstance(repos, yaml.ScalarNode):  # `[]`, `null` or nothing
        colon = text.index(":", key.end_mark.index) + 1
        margin = " " * (key.start_mark.column + 2)
        bare = text[:colon] + text[repos.end_mark.index :]
        return _with_lines(bare, colon, textwrap.indent(entry, margin))
    if repos.flow_style:
        end = repos.value[-1].end_mark.index
        return f"{text[:end]}, {json.dumps(yaml.safe_load(entry)[0])}{text[end:]}"
    margin = " " * _dash(text, repos.value[0]).column
    return _with_lines(text, _end(text, repos), textwrap.indent(entry, margin))


def _with_lines(text: str, offset: int, lines: str) -> str:
    """`text` with `lines` after the line that holds `offset`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if not text.strip("\ufeff"):
        return text + lines
    end = _line_end(text, offset)
    return text[:end] + newline + newline.join(lines.splitlines()) + text[end:]


def _without_item(text: str, sequence: Any, n: int) -> str:
    items = sequence.value if sequence else ()
    if not items:  # It comes from a merge key.
        return text
    if not sequence.flow_style:
        start = text.rfind("\n", 0, _dash(text, items[n]).index)
        start -= text[start - 1] == "\r"
        return text[:start] + text[_line_end(text, _end(text, items[n])) :]
    start = items[n - 1].end_mark.index if n else items[0].start_mark.index
    end = items[1].start_mark.index if n == 0 and len(items) > 1 else items[n].end_mark.index
    return text[:start] + text[end:]


def _dash(text: str, item: Any) -> Any:
    """The mark of the `-` that starts an item."""
    dashes = [token.start_mark for token in _tokens(text) if token.id == "-"]
    return next(
        (it for it in reversed(dashes) if it.index < item.start_mark.index), item.start_mark
    )


def _end(text: str, node: Any) -> int:
    """Where a node's own text ends. Its end mark lies past the comments that follow it."""
    spans = ((token.start_mark.index, token.end_mark.index) for token in _tokens(text))
    end: int = max(end for start, end in spans if start < end <= node.end_mark.index)
    return len(text[:end].rstrip())


def _tokens(text: str) -> Iterator[Any]:
    return yaml.scan(text)


def _line_end(text: str, offset: int) -> int:
    return offset + len(text[offset:].partition("\n")[0].removesuffix("\r"))
