"""`briefc verify`: a row for each criterion, layer, change and command, then the answer."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from briefc.reporters.table import table
from briefc.reporters.terminal import one_line, styled
from briefc.runs.verification import Verification

_STYLES = {
    "evidenced": "ok",
    "disclosed": "warning",
    "missing": "error",
    "not needed": "dim",
    "pass": "ok",
    "fail": "error",
    "timeout": "error",
}
_EXCERPT = 72


def render_text(verification: Verification, *, colour: bool = False) -> str:
    sections = {
        "Criteria": _rows(
            [
                (row.state, row.id, _short("(oracle) " * row.oracle + row.text))
                for row in verification.criteria
            ],
            colour,
        ),
        "Layers": _rows(
            [
                (row.state, row.name, _short(f"line {row.line}: {row.text}") if row.text else "")
                for row in verification.layers
            ],
            colour,
        ),
        "Changed since the lock": list(_changes(verification)),
        "Run again": list(_reruns(verification, colour)),
    }
    blocks = [
        "\n".join([styled(title, "bold", colour), *(f"  {line}" for line in lines)])
        for title, lines in sections.items()
        if lines
    ]
    path = one_line(verification.path)
    if verification.earned:
        answer = [styled(f"{path} has earned VERIFIED.", "ok", colour)]
    else:
        answer = [styled(f"{path} has not earned VERIFIED:", "error", colour)]
        answer += [f"  - {one_line(reason)}" for reason in verification.reasons]
    return "\n\n".join([*blocks, "\n".join(answer)]) + "\n"


def render_json(verification: Verification) -> str:
    data: dict[str, Any] = {"earned": verification.earned} | verification._asdict()
    for name in ("criteria", "layers", "changes", "commands", "reruns"):
        data[name] = [row._asdict() for row in data[name]]
    return json.dumps(data) + "\n"


def _rows(rows: Sequence[Sequence[str]], colour: bool) -> list[str]:
    """A table whose first column is a state."""
    return [
        styled(row[0], _STYLES[row[0]], colour) + line[len(row[0]) :]
        for row, line in zip(rows, table(rows), strict=True)
    ]


def _short(text: str) -> str:
    return text if len(text) <= _EXCERPT else text[: _EXCERPT - 3].rstrip() + "..."


def _changes(verification: Verification) -> Iterator[str]:
    if not verification.compared_with_lock:
        yield "Unknown: git holds no locked version of this file."
    elif not verification.changes:
        yield "Nothing."
    for change in verification.changes:
        name = f"Criterion {change.id}" + " (oracle)" * change.oracle
        yield f"{name} {change.kind}, {'' if change.noted else 'not '}noted in the Round Log"
        for label, text in (("before:", change.before), ("after: ", change.after)):
            if text:
                yield f"  {label} {one_line(text)}"


def _reruns(verification: Verification, colour: bool) -> Iterator[str]:
    rows = [(run.result, f"recorded {run.recorded}", run.command) for run in verification.reruns]
    for run, line in zip(verification.reruns, _rows(rows, colour), strict=True):
        yield line
        if run.contradicts_record:
            yield from (f"  | {one_line(output)}" for output in run.output.splitlines())
