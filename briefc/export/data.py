"""A brief as plain data: what `--to json` prints and what every template is given."""

from typing import Any

from briefc.brief import Brief


def brief_data(brief: Brief) -> dict[str, Any]:
    return {
        "format": brief.format,
        "title": _plain(brief.title),
        "goal": _plain(brief.goal),
        "status": _plain(brief.run.status),
        "approved": brief.run.locked,
        "rounds": brief.run.rounds,
        "criteria": [
            {
                "id": criterion.id,
                "text": str(criterion.text),
                "oracle": criterion.oracle,
                "done": criterion.done,
                "details": _plain(criterion.details),
                "guards_misfire": criterion.guards_misfire,
                "name": _plain(criterion.name),
                "requirement": criterion.requirement and _plain(criterion.requirement.name),
                "task": criterion.task,
            }
            for criterion in brief.criteria
        ],
        "tasks": [
            {
                "id": task.id,
                "title": str(task.title),
                "objective": _plain(task.objective),
                "done": task.done,
                "depends_on": [str(id) for id in task.depends_on],
                "verify": [str(command) for command in task.verify],
                "details": _plain(task.details),
                "covers": [str(id) for id in task.covers],
                "tags": list(task.tags),
            }
            for task in brief.tasks
        ],
        "verify": [str(command) for command in brief.verify],
        "oracle": _plain(brief.oracle),
        "misfire": _plain(brief.misfire),
        "constraints": _plain(brief.constraints),
        "assumed": _plain(brief.assumed),
        "reference": _plain(brief.reference),
        "out_of_scope": _plain(brief.out_of_scope),
        "log": _plain(brief.run.log),
        "notes": [{"title": note.title, "body": str(note.body)} for note in brief.notes],
    }


def _plain(text: str | None) -> str | None:
    """A template must not reach the source file through a `Text`."""
    return None if text is None else str(text)
