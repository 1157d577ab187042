"""`briefc status`: a table of runs, or JSON."""

from typing import TYPE_CHECKING

from briefc.reporters.table import table

if TYPE_CHECKING:
    from briefc.runs.progress import Overview


def render_table(overview: "Overview") -> str:
    rows = [
        (
            run.slug,
            run.phase,
            f"{run.bar} {run.tasks_done}/{run.tasks}",
            f"{run.criteria_done}/{run.criteria}",
            "-" if run.rounds is None else str(run.rounds),
            run.path,
        )
        for run in overview.runs
    ]
    lines = table([("Build", "Phase", "Tasks", "Criteria", "Rounds", "File"), *rows])
    return "\n".join(lines) + "\n"


def render_json(overview: "Overview") -> str:
    import json

    data = {
        "runs": [run._asdict() | {"line": run.line} for run in overview.runs],
        "skipped": overview.skipped,
        "failures": [{"path": error.path, "cause": error.cause} for error in overview.failures],
    }
    return json.dumps(data) + "\n"
