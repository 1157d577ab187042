"""Pilot's `/spec` plan: a feature or a bug fix, with a Definition of Done for each task."""

import re
from collections.abc import Iterator, Sequence

from briefc.brief import Brief, Criterion, Run, Task
from briefc.findings import Problem, Severity
from briefc.formats import Parsed, profiles
from briefc.formats.buildout.header import read_header, word
from briefc.formats.entries import task_from
from briefc.formats.fields import Field, fields
from briefc.formats.markdown import Block, Document, Section, split_label, walk
from briefc.formats.reading import (
    Reading,
    has_criteria_section,
    is_markdown,
    is_story,
    items,
    numbered_sections,
)
from briefc.formats.shell import command_in
from briefc.text import Text, counted, fold

# Each task may well end with the same line, such as "All tests pass".
_RULES = profiles.WORKFLOW - {"duplicate-criterion"}
_DONE = "definition of done"


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    document = documents[0]
    if not is_markdown(document):
        return None
    header, header_blocks = read_header(document)
    if not _is_plan(document, header):
        return None
    reading = Reading([document])
    reading.take(*header_blocks)
    criteria = reading.criteria(items(b for s in reading.sections("truths") for b in s.blocks))
    checklist = _checklist(document)
    reading.take(*(block for block, _ in checklist))
    ticked = {task.id for _, task in checklist if task.done}
    tasks = []
    for section, number, title in numbered_sections(document, "task"):
        task, own = _task(reading, section, number, title, len(criteria))
        # The boxes of a Definition of Done are often left open; the checklist has the state.
        tasks.append(task._replace(done=task.id in ticked))
        criteria += [criterion._replace(task=task.id) for criterion in own]
    name = re.sub(r"(?i)\s(?:implementation )?plan$", "", fold(document.title or ""))
    heading = document.title and document.title.part(0, len(name))
    status = header.get("Status", "").strip("*_`\"' ") or None
    brief = Brief(
        "pilot-spec",
        document.source,
        title=heading,
        goal=_goal(reading) or heading,
        criteria=tuple(criteria),
        tasks=tuple(tasks or (task for _, task in checklist)),
        header=tuple(header.items()),
        run=Run(status, word(header.get("Approved")) == "yes", judged=word(status) == "verified"),
    )
    return Parsed(reading.finish(brief), documents, _RULES, _gates)


def _is_plan(document: Document, header: dict[str, Text]) -> bool:
    own_keys = len(header.keys() & {"Approved", "Iterations", "Worktree"})
    if "Type" in header and word(header["Type"]) not in ("feature", "bugfix"):
        return False
    if "Type" in header and "Status" in header and own_keys >= 2:
        return True
    if "Status" in header and {"Approved", "Iterations"} <= header.keys():
        return True
    # An issue may say "Type: Feature" too.
    has_tasks = any(numbered_sections(document, "task"))
    is_alike = ("Type" in header or "Approved" in header) and bool(has_tasks or own_keys)
    return is_alike and not (has_criteria_section if has_tasks else is_story)(document)


def _goal(reading: Reading) -> Text | None:
    sections = reading.sections("summary", "behavior contract")
    blocks = (block for section in sections for block in section.blocks)
    return reading.labelled(blocks, "goal", "expected") or reading.opening("goal")


def _checklist(document: Document) -> list[tuple[Block, Task]]:
    boxed = (block for block in document.blocks if block.box is not None)
    listed = (block for block in boxed if re.match(r"(?i)\W*task\s*\d", fold(block.text)))
    tasks = ((block, task_from(block, (), document, 0)) for block in listed)
    return [(block, task) for block, task in tasks if task.label]


def _fields(section: Section) -> list[Field]:
    """A task's labels. A Definition of Done may group its boxes under labels of its own."""
    merged: list[Field] = []
    for found in fields(section.blocks):
        is_group = not (found.value or found.blocks[0].level or found.name.startswith("verif"))
        has_boxes = found.below and all(block.box is not None for block in found.below)
        if merged and merged[-1].name == _DONE != found.name and is_group and has_boxes:
            merged[-1].blocks.extend(found.blocks)
        else:
            merged.append(found)
    return merged


def _task(
    reading: Reading, section: Section, number: Text, title: Text, after: int
) -> tuple[Task, list[Criterion]]:
    taken: list[Block] = []
    boxes: list[Block] = []
    verify: list[Text | None] = []
    for found in (found for found in _fields(section) if found.name == _DONE):
        own = [block for block in found.below if block.box is not None]
        boxes += own
        taken += found.blocks if own == found.below and not found.value else own
        labelled = (split_label(block.text) for block in walk(items(found.below)))
        verify += [command_in(value) for name, value in labelled if name.lower() == "verify"]
    starts = {block.span.start for block in taken}
    body = [block for block in section.blocks if block.span.start not in starts]
    reading.take(*taken)
    task = reading.task(section.heading, title, body, number)
    commands = tuple(dict.fromkeys(filter(None, [*verify, *task.verify])))
    return task._replace(verify=commands), reading.criteria(boxes, after)


def _gates(parsed: Parsed) -> Iterator[Problem]:
    document = parsed.documents[0]
    yield from _task_gates(parsed.brief, document)
    yield from _scenario_gates(document)
    yield from _status_gates(parsed.brief, document)


def _task_gates(brief: Brief, document: Document) -> Iterator[Problem]:
    bodies = [
        (section.heading.span, number, {found.name: found for found in _fields(section)})
        for section, number, _ in numbered_sections(document, "task")
    ]
    # Early plans had no such label, and there is nothing to gain by failing a finished one.
    is_early = brief.run.judged and not any(_DONE in labels for _, _, labels in bodies)
    for span, number, labels in bodies:
        done = labels.get(_DONE)
        if not done or not any(b.box or any(c.box for c in b.children) for b in done.below):
            is_absent = not done or done.is_empty
            severity: Severity = "error" if is_absent and not is_early else "warning"
            yield Problem(
                "missing-definition-of-done",
                severity,
                span,
                f"Task {number} has no {'' if is_absent else 'checkbox in its '}Definition of Done",
                "Under `**Definition of Done:**`, list what must be true as checkboxes, ending "
                "with ``- [ ] Verify: `COMMAND` ``.",
            )
        owner, action = labels.get("owner"), labels.get("user action")
        by_user = owner is not None and word(owner.value) == "user"
        if by_user != bool(action and not action.is_empty):
            yield Problem(
                "missing-user-action",
                "error",
                span,
                f"Task {number} is the user's, but does not say what the user must do"
                if by_user
                else f"Task {number} names a user action, but is not the user's",
                "A manual step needs both `**Owner:** User` and `**User Action:** ...`.",
            )


def _scenario_gates(document: Document) -> Iterator[Problem]:
    for section in document.sections:
        name = re.match(r"(?i)\W*(TS-\d+)", fold(section.heading.text))
        if not name or section.heading.level != 3:
            continue
        lines = [fold(line) for block in section.blocks for line in block.lines]
        rows = [re.split(r"(?<!\\)\|", line.removesuffix("|"))[1:] for line in lines if "|" in line]
        rows = [row for row in rows if re.search(r"\w", "".join(row))]
        header = next((n for n, row in enumerate(rows) if "expected" in "".join(row).lower()), None)
        names, *steps = [[]] if header is None else rows[header:]
        column = next((n for n, name in enumerate(names) if "expected" in name.lower()), 0)
        lacks = {
            "priority": not any(re.search(r"(?i)priority\W+\w", line) for line in lines),
            "steps with expected results": not steps,
            "expected result for a step": any(not "".join(row[column:]).strip() for row in steps),
        }
        if absent := [what for what, is_absent in lacks.items() if is_absent]:
            yield Problem(
                "incomplete-scenario",
                "warning",
                section.heading.span,
                f"E2E scenario {name[1].upper()} has no {' and no '.join(absent)}",
                "Give it `**Priority:**` and a table of Step, Action and Expected Result.",
            )
    scenarios = document.section("e2e test scenarios")
    if scenarios and not scenarios.blocks:
        help = "Add `### TS-001: NAME` with its priority and steps, or delete the heading."
        message = "The section of E2E scenarios is empty"
        yield Problem("incomplete-scenario", "warning", scenarios.heading.span, message, help)


def _status_gates(brief: Brief, document: Document) -> Iterator[Problem]:
    written = dict(brief.header).get("Status")
    status, span = word(written).upper(), written.span() if written else brief.top
    # A task that the checklist leaves out has no state to disagree with.
    listed = {task.id for _, task in _checklist(document)}
    open_ids = [task.id for task in brief.tasks if not task.done and task.id in listed]
    faults: list[tuple[Severity, str, str]] = []
    if status in ("COMPLETE", "VERIFIED") and open_ids:
        still = f"{counted(len(open_ids), 'task')} open ({', '.join(open_ids[:10])})"
        help = "Finish and tick each task in the checklist, or set `Status: PENDING`."
        faults.append(("error", f"The status is {status}, with {still}", help))
    elif status == "PENDING" and brief.tasks and all(task.done for task in brief.tasks):
        help = "Set `Status: COMPLETE`, or add a task for what remains."
        faults.append(("warning", "The status is PENDING, but every task is ticked", help))
    elif status not in ("PENDING", "COMPLETE", "VERIFIED"):
        message = f"Pilot has no status `{status}`" if status else "The plan has no status"
        faults.append(("warning", message, "Write `Status: PENDING`, `COMPLETE` or `VERIFIED`."))
    if odd := sorted(listed ^ {task.id for task in brief.tasks}):
        message = f"The checklist and the task sections differ on task {', '.join(odd[:10])}"
        help = "Give each `### Task N:` section one `- [ ] Task N:` line, and no others."
        faults.append(("warning", message, help))
    for severity, message, help in faults:
        yield Problem("plan-status-mismatch", severity, span, message, help, subject=help)
