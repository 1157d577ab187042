"""Read criteria and tasks out of blocks, in the many ways they are written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from briefc.brief import Criterion, Requirement, Task
from briefc.formats.fields import after_label
from briefc.formats.labels import (
    ASIDE,
    CRITERION_LABEL,
    TASK_LABEL,
    has_label,
    holds_oracle_mark,
    says_oracle,
    unmarked,
)
from briefc.formats.lines import STEP, cut_at, joined_steps, line_entries, unnumbered
from briefc.formats.links import task_links
from briefc.formats.markdown import Block, Document, split_label, walk
from briefc.formats.series import list_numbers, undressed
from briefc.references import without_stem
from briefc.text import Text, fold

_SCENARIO = r"(?i)[*_]*given\b.*\bthen\b"
_SCENARIO_TITLE = r"(?i)^[*_]*scenario(?:\s\d+)?\b[*_]*[\s:.—–-]*"
_TASK_FIELD = r"(?i)[*_]*(?:objective|depends on|verify)[*_]*:"


def criterion_from(block: Block, document: Document, position: int) -> Criterion:
    """One criterion: its label and marks taken off, what is nested in it kept as details."""
    own_id, label, asides = str(position), None, []
    text, marks = unmarked(block.text)
    found = CRITERION_LABEL.match(fold(text))
    if found and (found["close"] or found["hash"] or found["code"]):
        if not found["close"] and not text[found.end() :].strip():
            found = CRITERION_LABEL.match(fold(text), 0, found.start("asides")) or found
        group = "number" if found["number"] else "hash" if found["hash"] else "code"
        own_id, label = found[group], text.span(*found.span(group))
        asides = [aside.strip("*_")[1:-1] for aside in re.findall(ASIDE, found["asides"])]
        text = after_label(text, found)
    text, later_marks = unmarked(text, inside=True)
    asides += marks + later_marks
    return Criterion(
        own_id,
        text,
        block.span,
        oracle=any(map(says_oracle, asides)),
        done=block.ticked,
        label=label,
        details=document.passage(block.children),
        asides=tuple(aside for aside in asides if not says_oracle(aside)),
    )


def criteria_from(blocks: Iterable[Block], document: Document) -> tuple[Criterion, ...]:
    """Criteria from the blocks that `entry_blocks` chose. A list's own numbers are its ids."""
    entries: list[tuple[Block, Criterion]] = []
    for header, members in groupby(blocks, lambda block: block.header):
        group = [(block, _with_text(block, document)) for block in members]
        entries += (
            (block, _under(header, criterion, document, len(group)) if header else criterion)
            for block, criterion in group
            if criterion.text
        )
    numbers = list_numbers([block for block, _ in entries])
    criteria = undressed([criterion for _, criterion in entries])
    return tuple(
        criterion if criterion.label else criterion._replace(id=own_id, label=label)
        for criterion, (own_id, label) in zip(criteria, numbers, strict=True)
    )


def entry_blocks(blocks: Sequence[Block], *, tasks: bool = False) -> list[Block]:
    """The blocks that are one entry each: list items or, where there is no list, lines."""
    has_list = any(map(_is_listed, blocks))
    entries = []
    for header, body in _headed(blocks):
        titles_one = header and _titles_one(header)
        found = _entries(body, any(map(_is_listed, body)) if titles_one else has_list, tasks)
        if header and titles_one and (tasks or _states_criterion(header, found)):
            span = header.span._replace(end=(body or [header])[-1].span.end)
            entries.append(unnumbered(header)._replace(span=span, bullet="", children=tuple(body)))
        else:
            entries += (entry._replace(header=entry.header or header) for entry in found)
    if has_list and not tasks and (rows := list(_further_rows(blocks, entries))):
        return sorted([*entries, *rows], key=lambda entry: entry.span.start)
    return entries


def is_labelled(block: Block) -> bool:
    """Whether a block shows by its checkbox or label that it is an entry."""
    return block.box is not None or _has_label(block)


def is_criterion(block: Block) -> bool:
    """Whether its label or its oracle mark shows a block to be a criterion wherever it stands."""
    if block.kind == "item" and any(map(says_oracle, unmarked(block.text)[1])):
        return True
    return _has_label(block) and not has_task_label(block)


def task_from(block: Block, body: Sequence[Block], document: Document, position: int) -> Task:
    """One task, from a list item and its children or a heading and its section."""
    block, *fields = cut_at(block, lambda line: re.match(_TASK_FIELD, line))
    title, own_id, label = block.text, str(position), None
    if found := TASK_LABEL.match(fold(title)):
        own_id, label = found["number"], title.span(*found.span("number"))
        title = after_label(title, found)
    links = task_links([*fields, *body])
    objective, rest = None, links.rest
    labels = [split_label(child.text) if child.kind != "fence" else ("", None) for child in rest]
    stated = [n for n, (name, _) in enumerate(labels) if name.lower().startswith("objective")]
    if stated:
        index = next((n for n in stated if "revised" in labels[n][0].lower()), stated[0])
        objective = labels[index][1] or None
        del rest[index]
    elif rest and rest[0].kind == "paragraph" and not labels[0][0]:
        objective = rest.pop(0).text
    passages = [text for child in rest if (text := document.passage([child]))]
    tight = all(child.kind == "item" for child in rest)
    details = Text.joined(passages, "\n" if tight else "\n\n") if passages else None
    task = Task(own_id, title, block.span, objective, block.ticked, label, details)
    return task._replace(depends_on=links.depends_on, verify=links.verify)


def group_name(header: Block) -> str:
    return header.text.strip("*_: ")


def has_task_label(block: Block) -> bool:
    return bool(TASK_LABEL.match(fold(block.text)))


def is_task_heading(block: Block) -> bool:
    return block.kind == "heading" and has_task_label(block)


def _has_label(block: Block) -> bool:
    return block.kind != "fence" and bool(block.lines) and has_label(block.lines[0])


def _is_listed(block: Block) -> bool:
    return block.kind == "item" or is_labelled(block)


def _entries(blocks: Sequence[Block], has_list: bool, tasks: bool) -> list[Block]:
    listed: list[Block] = []
    for block in blocks:
        if block.kind == "item" or block.box is not None:
            listed.append(block)
        elif _has_label(block):
            listed += cut_at(block, has_label)
        elif block.kind == "paragraph" and (not has_list or re.match(_SCENARIO, block.text)):
            listed += line_entries(block)
    return joined_steps(entry for block in listed for entry in _ungrouped(block, tasks))


def _further_rows(blocks: Sequence[Block], listed: Sequence[Block]) -> Iterator[Block]:
    """Table rows that go on with a list's labels. One that repeats a label is about that entry."""

    def number(block: Block) -> str | None:
        found = CRITERION_LABEL.match(fold(block.text)) if _has_label(block) else None
        return without_stem(found["number"] or found["code"] or "") if found else None

    if tables := [b for b in blocks if b.kind == "paragraph" and b.text.startswith("|")]:
        taken = {None, *(number(block) or str(n) for n, block in enumerate(listed, 1))}
        for row in (row for table in tables for row in line_entries(table)):
            if (own := number(row)) not in taken:
                taken.add(own)
                yield row


def _headed(blocks: Sequence[Block]) -> list[tuple[Block | None, list[Block]]]:
    """The blocks, cut at each heading and at each line that serves as one."""
    groups: list[tuple[Block | None, list[Block]]] = [(None, [])]
    for block, below in zip_longest(blocks, blocks[1:]):
        header = groups[-1][0]
        if block.kind == "heading" or (below and _heads(block, below)):
            groups.append((block if block.lines else None, []))
        elif header and _has_label(header) and _has_label(block):
            groups.append((None, [block]))
        else:
            groups[-1][1].append(block)
    return groups


def _heads(block: Block, below: Block) -> bool:
    """A line such as `**Backend**`, `Mobile:` or `AC1: Login` above a list or a scenario."""
    if block.kind != "paragraph" or block.box is not None or len(block.lines) != 1:
        return False
    if _has_label(block) and _has_label(below):
        return False
    is_name = re.fullmatch(r"\*\*[^*]+(?<!\.)\*\*:?|(?:\S+ ){0,2}\S+:", fold(block.text))
    leads = below.kind == "item" or re.match(_SCENARIO, below.text)
    return bool(leads and (is_name or _titles_one(block)))


def _titles_one(header: Block) -> bool:
    """Whether a header is that of one entry, by its label or number, and not of a group."""
    numbered = header.kind == "heading" and unnumbered(header).bullet
    return bool(numbered or _has_label(header) or re.match(_SCENARIO_TITLE, header.text))


def _states_criterion(header: Block, below: Sequence[Block]) -> bool:
    """Whether such a header is the criterion itself, with all that is under it as details."""
    is_sentence = _has_label(header) and header.text.rstrip("*_").endswith((".", ":"))
    is_marked = holds_oracle_mark(header.text)
    return bool(not below or is_sentence or (is_marked and len(below) > 1))


def _with_text(block: Block, document: Document) -> Criterion:
    """Where a label stands alone, what is nested under it is the criterion."""
    criterion = criterion_from(block, document, 0)
    if criterion.text or any(child.kind == "fence" for child in walk(block.children)):
        return criterion
    lines = tuple(line for each in walk([block]) for line in each.lines)
    return criterion_from(block._replace(lines=lines, children=()), document, 0)


def _under(header: Block, criterion: Criterion, document: Document, size: int) -> Criterion:
    """A criterion with what its header says: its group or, if it is alone there, its title."""
    if size > 1 or criterion.label or not _titles_one(header):
        return criterion._replace(requirement=Requirement(group_name(header)))
    titled = criterion_from(unnumbered(header), document, 0)
    return criterion._replace(
        id=titled.id,
        label=titled.label,
        span=criterion.span._replace(start=header.span.start),
        oracle=criterion.oracle or titled.oracle,
        asides=titled.asides + criterion.asides,
        name=re.sub(_SCENARIO_TITLE, "", titled.text).strip("*_: ") or None,
    )


def _ungrouped(block: Block, tasks: bool) -> Iterator[Block]:
    """An item, or the items under it when it only names their group."""
    items = [child for child in block.children if child.kind == "item"]
    labelled = is_labelled(block) if items else False
    if tasks and labelled:
        nested = []  # Subtasks are part of their task.
    elif not tasks and items and not labelled and _names_group(block, items):
        nested = items
    else:
        nested = [child for child in items if is_labelled(child)]
    if not nested:
        yield block
    elif labelled:
        yield block._replace(children=block.children[: block.children.index(nested[0])])
    header = block.header if labelled or not nested else block._replace(children=())
    for child in nested:
        yield from _ungrouped(child._replace(header=header), tasks)


def _names_group(block: Block, items: Sequence[Block]) -> bool:
    """A word or two, such as "Performance", above items that are sentences."""
    name = block.text.strip("*_")
    is_short = len(name.split()) <= (3 if name.endswith(":") or name != block.text else 2)
    are_sentences = all(item.text.endswith(".") or item.text.count(" ") >= 2 for item in items)
    return is_short and not name.endswith(".") and are_sentences and not STEP.match(items[0].text)
