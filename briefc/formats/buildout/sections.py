"""Whether a Buildout has its sections, and its two lists of tasks agree."""

from collections.abc import Iterator
from typing import NamedTuple

from briefc.brief import Brief, Task
from briefc.findings import Problem
from briefc.formats.entries import is_task_heading, task_from
from briefc.formats.markdown import Block, Document
from briefc.formats.outline import Outline
from briefc.formats.vocabulary import role_of
from briefc.runs.progress import checklist


class TaskSection(NamedTuple):
    task: Task
    heading: Block
    body: list[Block]


def task_sections(outline: Outline) -> list[TaskSection]:
    """Each `### Task N` section, but for those in the log or the record."""
    return [
        TaskSection(task_from(part.opener, (), outline.document, 0), part.opener, part.blocks)
        for part in outline.of("tasks")
        if part.opener and is_task_heading(part.opener)
    ]


def check(brief: Brief, document: Document, sections: list[TaskSection]) -> Iterator[Problem]:
    listed = checklist(brief)
    has_log = any(role_of(s.heading.text, heading=True) == "log" for s in document.sections)
    absent = {
        "Progress Tracking": not listed and "a `- [ ] Task N: title` line for each task",
        "Implementation Tasks": not sections
        and "a `### Task N: title` heading and an `**Objective:**` for each task",
        "Round Log": not has_log and "`_No rounds yet._` until the first round",
    }
    for name, content in absent.items():
        # An empty section is the business of task-count.
        if content and (brief.tasks or not document.section(name.lower())):
            section = document.section(name.lower())
            yield Problem(
                "missing-section",
                "warning",
                section.heading.span if section else brief.top,
                f"`## {name}` has no tasks" if section else f"There is no `## {name}` section",
                f"Write `## {name}` with {content}.",
            )
    if listed and sections:
        yield from _mismatches(listed, [section.task for section in sections])


def _mismatches(listed: list[Task], described: list[Task]) -> Iterator[Problem]:
    """Titles are often worded differently in the two places; the numbers have to agree."""
    listed_ids, described_ids = {task.id for task in listed}, {task.id for task in described}
    for task in listed:
        if task.id not in described_ids:
            message = f"Task {task.id} is in Progress Tracking but has no section"
            help = f"Add `### Task {task.id}: {task.title}` with its `**Objective:**`."
            yield Problem("task-mismatch", "warning", task.span, message, help, subject=task.title)
    for task in described:
        if task.id not in listed_ids:
            message = f"Task {task.id} has a section but is not in Progress Tracking"
            help = f"Add `- [ ] Task {task.id}: {task.title}` there, or remove the section."
            yield Problem("task-mismatch", "warning", task.span, message, help, subject=task.title)
