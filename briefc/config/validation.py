"""Check a settings file and its rule files, and say what a mistake should have been."""

import os
import re
import tomllib
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError, field_validator

from briefc.config import NEAR_NAME, Settings
from briefc.errors import FileError, unknown
from briefc.findings import SEVERITIES, Severity
from briefc.rulebook import rule_names
from briefc.sources import read_source
from briefc.text import Source, fold

_Count = Annotated[StrictInt, Field(ge=0)]
_Words = Annotated[str, Field(pattern=r"\S")]
_Patterns = list[Annotated[list[dict[str, Any]], Field(min_length=1)]]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.replace("_", "-"))


class _Size(_Table):
    criteria: tuple[_Count, _Count] = Settings().criteria
    tasks: tuple[_Count, _Count] = Settings().tasks

    @field_validator("criteria", "tasks")
    @classmethod
    def _ascends(cls, band: tuple[int, int]) -> tuple[int, int]:
        if band[0] > band[1]:
            raise ValueError("the fewest comes first, as in [3, 6]")
        return band


class _Config(_Table):
    select: list[str] | None = None
    ignore: list[str] = []
    severity: dict[str, Severity] = {}
    exclude: list[_Words] = []
    size: _Size = _Size()
    terms: list[_Words] = []
    model: _Words | None = None
    rule_files: list[_Words] = []


class _Rule(_Table):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
    message: _Words
    help: str = ""
    severity: Severity = "warning"
    patterns: Annotated[_Patterns, Field(min_length=1)]
    unless: _Patterns = []


class _RuleFile(_Table):
    rule: list[_Rule]


_NESTED: dict[object, type[_Table]] = {"size": _Size, "rule": _Rule}
_Model = TypeVar("_Model", bound=_Table)


def validated(source: Source) -> dict[str, Any]:
    """The fields of `Settings` as JSON data (None without a table), and the rule files read."""
    data = _toml(source)
    tools, is_shared = data.get("tool"), os.path.basename(source.path) == "pyproject.toml"
    if isinstance(tools, dict) and "briefc" in tools:
        beside = {key: data[key] for key in _keys(_Config) if key in data and not is_shared}
        data = beside | tools["briefc"] if isinstance(tools["briefc"], dict) else tools["briefc"]
    elif isinstance(tools, dict) and (name := _mistyped_table(tools)):
        raise FileError(
            source.path, f"unknown table `[tool.{name}]`; did you mean `[tool.briefc]`?"
        )
    elif is_shared:
        return {"settings": None, "files": []}
    config = _checked(_Config, data, source.path)
    root = os.path.dirname(os.path.abspath(source.path))
    files = [read_source(os.path.join(root, name)) for name in config.rule_files]
    rules = _custom_rules(files)
    known = [*rule_names(), *rules]
    lists = {"select": config.select or [], "ignore": config.ignore, "severity": config.severity}
    for key, names in lists.items():
        for name in names:
            if name not in known:
                raise FileError(source.path, f"{key}: {unknown('rule', name, known)}")
    settings = config.model_dump(mode="json", exclude={"size", "rule_files"}) | {
        **config.size.model_dump(mode="json"),
        "root": root,
        "model": config.model and os.path.join(root, config.model),
        "custom_rules": [rule.model_dump(mode="json") for rule in rules.values()],
    }
    return {"settings": settings, "files": [[file.path, file.text] for file in files]}


def _mistyped_table(tools: dict[str, Any]) -> str | None:
    """A table that is nearly ours by name, and has only our keys: another tool's would not."""
    for name, table in tools.items():
        has_our_keys = isinstance(table, dict) and table and table.keys() <= {*_keys(_Config)}
        if has_our_keys and re.fullmatch(NEAR_NAME, name):
            return name
    return None


def _custom_rules(files: list[Source]) -> dict[str, _Rule]:
    rules: dict[str, _Rule] = {}
    for file in files:
        from briefc.patterns import pattern_fault

        for rule in _checked(_RuleFile, _toml(file), file.path).rule:
            if rule.name in rules or rule.name in rule_names():
                raise FileError(file.path, f"there is already a rule named `{rule.name}`")
            if fault := pattern_fault([*rule.patterns, *rule.unless]):
                raise FileError(file.path, f"rule `{rule.name}`: {fault}")
            rules[rule.name] = rule
    return rules


def _toml(source: Source) -> dict[str, Any]:
    # Word processors and web pages hand out curly quotes and no-break spaces.
    text = fold(source.text) if re.search(r"[=\[,]\s*[“‘]|\xa0", source.text) else source.text
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FileError(source.path, f"is not valid TOML: {error}") from error


def _keys(table: type[_Table]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]


def _checked(model: type[_Model], data: object, path: str) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A mistyped key also shows as a missing one; the typo is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        place = first["loc"]
        if first["type"] == "extra_forbidden":
            table = _NESTED[place[0]] if len(place) > 1 else model
            keys = _keys(table)
            keys += [f"size.{key}" for key in _Size.model_fields] if table is _Config else []
            cause, place = unknown("key", str(place[-1]), keys), place[:-1]
        elif first["type"] == "literal_error":
            cause = unknown("severity", str(first["input"]), SEVERITIES)
            cause += "; `ignore` turns a rule off" if first["input"] in ("off", "ignore") else ""
        elif first["type"] == "model_type":
            cause = "input should be a table"
        elif place[:1] == ("size",) and len(place) > 1:
            cause, place = "give the fewest and the most, as in [3, 6]", place[:2]
        else:
            cause = first["msg"][0].lower() + first["msg"][1:]
        where = ".".join(str(step + 1 if isinstance(step, int) else step) for step in place)
        raise FileError(path, f"{where}: {cause}" if where else cause) from error
