"""The contract in an outline: what drafts and Buildouts have in common."""

from collections.abc import Sequence

from briefc.brief import Brief, Criterion, Task
from briefc.formats.entries import (
    criteria_from,
    entry_blocks,
    group_name,
    is_labelled,
    is_task_heading,
    task_from,
)
from briefc.formats.lines import unnumbered
from briefc.formats.markdown import Block, split_label
from briefc.formats.outline import Outline, Part


def read_contract(outline: Outline, format: str, criteria: tuple[Criterion, ...]) -> Brief:
    """A brief with these criteria and all that the outline names; the caller adds the notes."""
    document = outline.document
    return Brief(
        format,
        document.source,
        criteria=criteria,
        tasks=_read_tasks(outline),
        goal=outline.statement("goal"),
        oracle=outline.statement("oracle"),
        misfire=outline.statement("misfire"),
        reference=outline.statement("reference"),
        constraints=outline.statement("constraints"),
        assumed=outline.statement("assumed"),
        out_of_scope=outline.statement("out_of_scope"),
        criteria_heading=outline.heading("criteria"),
        tasks_heading=outline.heading("tasks"),
        comments=document.comments,
    )


def read_criteria(outline: Outline, blocks: Sequence[Block]) -> tuple[Criterion, ...]:
    entries = entry_blocks(blocks)
    _claim_holders(outline, blocks, entries)
    return criteria_from(entries, outline.document)


def bodies(outline: Outline, parts: Sequence[Part]) -> list[Block]:
    """The blocks under some parts, with any text that shares a line with their label."""
    blocks: list[Block] = []
    for part in parts:
        outline.claim(part.opener)
        if part.opener and part.opener.kind == "paragraph":
            first, *later = part.opener.lines
            if lines := tuple(filter(None, [split_label(first)[1], *later])):
                blocks.append(Block("paragraph", part.opener.span, lines))
                outline.claimed.remove(part.opener.span.start)  # a note, unless it gives an entry
        elif part.opener and part.is_heading and _is_subheading(outline, part, part.opener):
            blocks.append(part.opener)
        elif part.opener and blocks:  # A further section: a heading with no text ends a group.
            blocks.append(part.opener._replace(kind="heading", lines=(), box=None, children=()))
        blocks += part.blocks
    return blocks


def _is_subheading(outline: Outline, part: Part, heading: Block) -> bool:
    """Whether a heading says more than the part's name: it is an entry's, or a group's."""
    if outline.nested:
        return part.is_nested
    return not part.blocks and is_labelled(heading)


def _claim_holders(outline: Outline, blocks: Sequence[Block], entries: Sequence[Block]) -> None:
    """Claim each block that an entry came from; the others become notes."""
    outline.claim(*(entry.header for entry in entries))
    remaining = iter(entries)
    entry = next(remaining, None)
    for block in blocks:
        while entry and entry.span.end <= block.span.start:
            entry = next(remaining, None)
        if entry and entry.span.start < block.span.end:
            outline.claim(block)


def _describes_one_task(part: Part) -> bool:
    """A subheading over prose is a task's title; one over a checklist names a phase."""
    is_prose = bool(part.blocks) and part.blocks[0].kind == "paragraph"
    return part.is_nested and is_prose and not any(map(is_labelled, part.blocks))


def _phase(entry: Block) -> tuple[str, ...]:
    """The heading above a group of tasks, as a tag, so that an export keeps it."""
    return (group_name(entry.header),) if entry.header else ()


def _read_tasks(outline: Outline) -> tuple[Task, ...]:
    """The checklist, each entry completed by the section with its number."""
    document = outline.document
    sections: list[tuple[Block, list[Block]]] = []
    checklist: list[Part] = []
    for part in outline.of("tasks"):
        if part.opener and is_task_heading(part.opener):
            sections.append((part.opener, list(part.blocks)))
        elif sections and (not part.opener or part.opener.level > sections[-1][0].level):
            sections[-1][1].extend([part.opener, *part.blocks] if part.opener else part.blocks)
        elif part.opener and outline.nested and _describes_one_task(part):
            sections.append((unnumbered(part.opener), list(part.blocks)))
        else:
            checklist.append(part)
    blocks = bodies(outline, checklist)
    has_list = any(block.kind == "item" for block in blocks)
    entries = entry_blocks(blocks, tasks=True) if has_list or not sections else []
    _claim_holders(outline, blocks, entries)
    tasks = [
        task_from(block, block.children, document, n)._replace(tags=_phase(block))
        for n, block in enumerate(entries, 1)
    ]
    unpaired = {task.id: index for index, task in enumerate(tasks)}
    for heading, body in sections:
        outline.claim(heading, *body)
        task = task_from(heading, body, document, len(tasks) + 1)
        if not task.label or (index := unpaired.pop(task.id, None)) is None:
            tasks.append(task)
        else:
            listed = tasks[index]
            tasks[index] = listed._replace(
                objective=task.objective or listed.objective,
                details=task.details or listed.details,
                depends_on=task.depends_on or listed.depends_on,
                verify=task.verify or listed.verify,
            )
    return tuple(task for task in tasks if task.title or task.objective)
