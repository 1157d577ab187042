"""Start a Buildout from a goal and whatever else of the contract is known."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from briefc.brief import Brief, Criterion, Task
from briefc.errors import BriefcError, FileError
from briefc.export import buildout
from briefc.export.targets import Request
from briefc.linting import lint_text
from briefc.loading import load
from briefc.sources import StrPath
from briefc.sources.discovery import project_root
from briefc.text import Text, counted, gist, prose
from briefc.writing import write_file

_FOLDER = os.path.join("docs", "builds")
_BLANK = "TODO"
_MARK = r"(?i)^\s*[(\[]oracle[)\]]:?\s*"
_FILLER = r"(?i)a|an|the|and|or|to|of|in|on|at|by|for|from|with|that|is|are|can|as|so"


class Created(NamedTuple):
    path: str
    remaining: tuple[str, ...]  # what is left to fill in or mend before the contract can lock


def new(
    goal: str,
    *,
    criteria: Sequence[str] = (),
    oracle: str | int | None = None,
    misfire: str | None = None,
    tasks: Sequence[str] = (),
    constraints: str | None = None,
    assumed: str | None = None,
    reference: str | None = None,
    folder: StrPath | None = None,
) -> Created:
    """Write `docs/builds/YYYY-MM-DD-slug.md`, never over another file.

    `oracle` is a criterion's number or its text; text that is no criterion yet becomes the last
    one. A task is "Title: objective".
    """
    stated = _given(goal)
    if not stated or not re.search(r"[^\W_]", stated):
        raise BriefcError("the goal is empty; give one sentence that names the end state")
    listed = _criteria(criteria, "" if oracle is None else str(oracle).strip())
    blank = _given(_BLANK)
    words = _first_words(stated)
    title = " ".join(words)
    brief = Brief(
        "buildout",
        stated.source,
        title=title[:1].upper() + title[1:],
        goal=stated,
        criteria=listed,
        tasks=tuple(_task(n, text) for n, text in enumerate(tasks or [_BLANK], 1)),
        oracle=next((criterion.text for criterion in listed if criterion.oracle), blank),
        misfire=_given(misfire) or blank,
        constraints=_given(constraints),
        assumed=_given(assumed),
        reference=_given(reference),
    )
    text = buildout.render(brief, Request("buildout")).files[""]
    path = _free_path(_usual_folder() if folder is None else os.fspath(folder), words, stated)
    report = lint_text(text, path)
    if report.failures:
        raise FileError(*report.failures[0])
    write_file(path, text, overwrite=False)
    said = {"no-criteria", "missing-oracle", *([] if tasks else ["task-count"])}
    findings = (
        f"line {found.line}: {found.message} ({found.rule})"
        for found in report.at_least("warning")
        if found.rule not in said and not found.excerpt[0][1].endswith(f" {_BLANK}")
    )
    return Created(path, (*_blanks(brief), *findings))


def _given(value: str | None) -> Text | None:
    return Text.given(value, "briefc new") if value and value.strip() else None


def _criteria(texts: Sequence[str], oracle: str) -> tuple[Criterion, ...]:
    marked = {n for n, text in enumerate(texts, 1) if re.match(_MARK, text)}
    plain = [re.sub(_MARK, "", text) for text in texts]
    if number := re.fullmatch(r"(?i)(?:criterion\s*)?#?(-?[0-9]{1,9})", oracle):
        if not 1 <= int(number[1]) <= len(plain):
            given = counted(len(plain), "criterion was", "criteria were")
            raise BriefcError(f"the oracle is to be criterion {number[1]}, but {given} given")
        marked.add(int(number[1]))
    elif oracle := re.sub(_MARK, "", oracle):
        if gist(oracle) not in map(gist, plain):
            plain.append(oracle)
        marked.add(list(map(gist, plain)).index(gist(oracle)) + 1)
    if len(marked) > 1:
        names = " and ".join(map(str, sorted(marked)))
        raise BriefcError(f"criteria {names} are each given as the oracle; choose one")
    criteria = []
    for position, written in enumerate(plain, 1):
        if not (text := _given(written)):
            raise BriefcError(f"criterion {position} is empty")
        criteria.append(Criterion(str(position), text, text.span(), oracle=position in marked))
    return tuple(criteria)


def _task(number: int, written: str) -> Task:
    written = re.sub(r"(?i)^\s*task \d+:\s", "", written)
    colon = re.search(r":(?:\s|$)", prose(written))
    start, end = colon.span() if colon else (len(written), len(written))
    if not (title := _given(written[:start])):
        raise BriefcError(f'task {number} has no title; write it as "Title: objective"')
    return Task(str(number), title, title.span(), _given(written[end:]) or _given(_BLANK))


def _first_words(goal: str) -> list[str]:
    words = [word[:30] for word in re.findall(r"[^\W_](?:[\w'’./-]*[^\W_])?", goal)[:4]]
    return words[:3] if len(words) == 4 and re.fullmatch(_FILLER, words[3]) else words


def _usual_folder() -> str:
    """A package of a monorepo may keep Buildouts of its own."""
    return _FOLDER if os.path.isdir(_FOLDER) else os.path.join(project_root(), _FOLDER)


def _free_path(folder: str, words: Sequence[str], goal: str) -> str:
    """Another goal that opens with the same words gets a numbered name."""
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", " ".join(words)))
    slug = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", unaccented).lower()))
    stem = os.path.normpath(os.path.join(folder, f"{date.today()}-{slug[:50].strip('-')}"))
    paths = (f"{stem}.md" if n == 1 else f"{stem}-{n}.md" for n in count(1))
    while os.path.lexists(path := next(paths)):
        try:
            other = load(path).goal
        except FileError:
            other = None
        if not other or gist(other) == gist(goal):
            raise FileError(path, "exists already; edit it, or remove it to start again")
    return path


def _blanks(brief: Brief) -> Iterator[str]:
    if not brief.criteria:
        yield "criteria: under `## Acceptance Criteria`, a line each: `- [ ] Criterion 1: ...`"
    if not brief.oracles:
        yield (
            "oracle: type `(oracle)` before the text of the criterion that shows the outcome is "
            "real, and restate it after `**Oracle:**`"
        )
    if brief.misfire == _BLANK:
        yield "misfire: how a run could pass and still be wrong, and the criterion that catches it"
    for task in brief.tasks:
        if task.title == _BLANK:
            yield "tasks: each a line under `## Progress Tracking` and a section with its objective"
        elif task.objective == _BLANK:
            yield f"objective of task {task.id}: one or two sentences"
