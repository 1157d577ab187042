"""Autopilot: spec.md in either task shape, and the progress.json that a run keeps beside it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from briefc.brief import Brief, Run, Task
from briefc.findings import Problem, Severity
from briefc.formats import Parsed, profiles
from briefc.formats.fields import (
    after_label,
    after_separator,
    cut_tags,
    fields,
    matches,
    unfolded,
)
from briefc.formats.links import task_numbers
from briefc.formats.located_json import Record, read_record
from briefc.formats.markdown import Block, Document, split_label, walk
from briefc.formats.reading import (
    Reading,
    file_name,
    is_json,
    is_markdown,
    items,
    numbered_sections,
    titled,
)
from briefc.formats.shell import command_in
from briefc.text import Span, Text, fold

_TAG = r"(?i:(?:depends|mode|phase_end):[^\[\]]{0,2000}|phase_end)"
_TASK = r"(?i)\**task\s*#?(\d{1,6}(?:\.\d+)*[a-z]?)\b"
_HINT = r"(?i)(?:test|type ?check|lint|build|verify)(?: command)?"
_TASK_STATUSES = ("PENDING", "IN_PROGRESS", "DONE", "BLOCKED")


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    spec = next((document for document in documents if is_markdown(document)), None)
    state = next((document for document in documents if not is_markdown(document)), None)
    has_state = state is not None and _is_progress(state)
    if not has_state and not (spec and _is_spec(spec)):
        return None
    progress = read_record(state.source) if state else None
    listed = tuple(map(_listed_task, progress.records("tasks"))) if progress else ()
    brief = _read_spec(spec) if spec else Brief("autopilot", documents[0].source, tasks=listed)
    if progress is None:
        return Parsed(brief, documents, profiles.WORKFLOW)
    done = {task.id: task.done for task in listed}
    ticked = {task.id for task in brief.tasks if task.done and spec}
    brief = brief._replace(
        title=brief.title or progress.text("project"),
        tasks=tuple(task._replace(done=done.get(task.id, task.done)) for task in brief.tasks),
        run=Run(progress.text("status"), judged=progress.text("status") == "COMPLETE"),
    )
    gates = partial(_gates, progress, ticked)
    return Parsed(brief, documents, profiles.WORKFLOW, gates, listed if spec else ())


def _is_progress(document: Document) -> bool:
    if not is_json(document) or '"tasks"' not in document.source.text:
        return False
    has_status = re.search(rf'"status"\s*:\s*"(?i:{"|".join(_TASK_STATUSES)})"', document.visible)
    is_named = file_name(document) == "progress.json" or '"project"' in document.visible
    return bool(has_status and is_named)


def _is_spec(document: Document) -> bool:
    entries = list(_entries(document))
    if any(re.search(r"(?i)\[(?:depends|mode):", title) for _, _, title, _ in entries):
        return True
    if titled(document, "spec") is None or not document.section("tasks"):
        return False
    if document.section("acceptance criteria") and not entries:
        return False
    return bool(document.section("goal") or (entries and document.section("success criteria")))


def _entries(document: Document) -> Iterator[tuple[Block, Text, Text, Sequence[Block]]]:
    """Each task's block, number, title and body, in whichever shape the spec has."""
    sections = list(numbered_sections(document, "task"))
    for section, number, title in sections:
        yield section.heading, number, title, section.blocks
    boxes = {
        index: (unfolded(block), found)
        for index, block in enumerate(() if sections else document.blocks)
        if block.kind == "item" or block.box is not None
        if (found := re.match(_TASK, fold(block.text)))
        if block.box is not None or block.text.startswith("**")
    }
    for index, (block, found) in boxes.items():
        end = index + 1  # A body that is not indented runs to the next task or heading.
        while end < len(document.blocks) and end not in boxes and not document.blocks[end].level:
            end += 1
        title = after_label(block.text, found)
        body = (*block.children, *document.blocks[index + 1 : end])
        yield block, block.text.part(*found.span(1)), title, body


def _read_spec(spec: Document) -> Brief:
    reading = Reading([spec])
    tasks = [_task(reading, *entry) for entry in _entries(spec)]
    if not tasks:
        plain = items(block for section in reading.sections("tasks") for block in section.blocks)
        tasks = [_task(reading, b, str(n), b.text, b.children) for n, b in enumerate(plain, 1)]
    # A deeper heading of the same name is a task's own.
    top = [section for section in spec.sections if section.heading.level <= 2]
    sections = [s for s in top if s.name in ("success criteria", "definition of done")]
    sections = sections or [s for s in top if s.name == "acceptance criteria"]
    hints = (block for section in reading.sections("agent hints") for block in walk(section.blocks))
    labelled = [(block, *split_label(line)) for block in hints for line in block.lines]
    verify = [(block, command_in(v)) for block, name, v in labelled if re.fullmatch(_HINT, name)]
    reading.take(*(block for block, command in verify if command and not block.lines[1:]))
    brief = Brief(
        "autopilot",
        spec.source,
        title=titled(spec, "spec") or spec.title,
        goal=reading.opening("goal")
        or reading.labelled(spec.blocks, "goal")
        or reading.opening("objective", "overview"),
        criteria=tuple(reading.criteria(items(b for section in sections for b in section.blocks))),
        tasks=tuple(tasks),
        verify=tuple(command for _, command in verify if command),
    )
    return reading.finish(brief)


def _task(reading: Reading, block: Block, number: str, title: Text, body: Sequence[Block]) -> Task:
    title, tags = cut_tags(title, _TAG)
    labelled = fields(body)
    described = next((f for f in labelled if f.name in ("description", "what to build")), None)
    opener = described.blocks[0] if described and described.value else None
    reading.take(*body)
    title = title if block.kind == "heading" and not tags else after_separator(title)
    task = reading.task(block, title, [other for other in body if other is not opener], number)
    return task._replace(
        objective=described.value if described and opener else task.objective,
        depends_on=_dependencies(tags) or task.depends_on,
        tags=tuple(str(tag) for tag in tags if not tag.lower().startswith("depends")),
    )


def _dependencies(tags: Sequence[Text]) -> tuple[str, ...]:
    values = (tag.part(len("depends:")) for tag in tags if tag.lower().startswith("depends:"))
    return tuple(dict.fromkeys(id for value in values for id in _ids_in(value)))


def _ids_in(value: Text) -> Sequence[str]:
    """Where there is no number, the words stand as ids, so that they are reported."""
    return task_numbers(value) or matches(r"(?i)\b(?!none\b)\w[^\s,]*", value)


def _listed_task(entry: Record) -> Task:
    description = entry.text("description")
    written = entry.text("title") or description or Text.at(*entry.span).part(0, 0)
    tags = cut_tags(description, _TAG)[1] if description else []
    return Task(
        str(entry.get("id", "")),
        cut_tags(written, _TAG)[0],
        entry.span,
        objective=description if entry.text("title") else None,
        done=(entry.text("status") or "").upper() == "DONE",
        depends_on=tuple(map(str, entry.entries("depends_on"))) or _dependencies(tags),
    )


def _gates(progress: Record, ticked: set[str], parsed: Parsed) -> Iterator[Problem]:
    for task in parsed.brief.tasks:
        if task.id in ticked and not task.done:
            message = f"Task {task.id} is ticked here, but is not DONE in progress.json"
            help = "Autopilot goes by progress.json: correct its status, or untick the task."
            yield Problem(
                "progress-file-mismatch", "warning", task.label or task.span, message, help
            )
    for severity, span, message, help in _disagreements(progress, parsed):
        yield Problem("progress-file-mismatch", severity, span, message, help)


def _disagreements(progress: Record, parsed: Parsed) -> Iterator[tuple[Severity, Span, str, str]]:
    planned = {task.id: task for task in parsed.brief.tasks}
    entries = {str(entry.get("id", "")): entry for entry in progress.records("tasks")}
    align = "Make progress.json list the spec's tasks, with the same ids and dependencies."
    for id, task in planned.items():
        if id not in entries:
            yield "error", task.label or task.span, f"Task {id} is not in progress.json", align
    for id, entry in entries.items():
        status = entry.text("status")
        recorded = set(map(str, entry.entries("depends_on")))
        if id not in planned:
            yield "error", entry.span, f"The spec has no task {id}", align
        elif "depends_on" in entry and recorded != set(planned[id].depends_on):
            sides = (
                ", ".join(sorted(ids)) or "nothing" for ids in (recorded, planned[id].depends_on)
            )
            message = "Task {} depends on {} here, but on {} in the spec".format(id, *sides)
            yield "warning", entry.span, message, align
        if status not in _TASK_STATUSES:
            help = f"Give it one of {', '.join(_TASK_STATUSES)}."
            yield "warning", entry.span, f"Task {id} has no status that Autopilot knows", help
        elif status == "DONE" and id in planned:
            waiting = [
                n
                for n in planned[id].depends_on
                if n in entries and not planned.get(n, planned[id]).done
            ]
            if waiting:
                message = f"Task {id} is DONE before task {waiting[0]}, which it depends on"
                yield "warning", entry.span, message, "Correct the status, or the dependency."
    if (overall := progress.text("status")) and overall == "COMPLETE":
        reopen = "Finish the work, or set the status to `BUILDING`."
        if undone := [id for id, task in planned.items() if id in entries and not task.done]:
            message = f"The run is COMPLETE, but task {', '.join(undone[:10])} is not DONE"
            yield "error", overall.span(), message, reopen
        tests = progress.get("tests")
        if isinstance(tests, Record) and tests.get("failing"):
            yield "warning", tests.span, "The run is COMPLETE, but tests are failing", reopen
