"""Read criteria and tasks out of blocks, in the many ways they are written."""

import re
from collections.abc import Iterable, Iterator, Sequence

from briefc.brief import Criterion, Task
from briefc.formats.fields import after_label
from briefc.formats.links import task_links
from briefc.formats.markdown import Block, Document, split_label
from briefc.text import Span, Text, fold

_ASIDE = r"[*_]*(?:\([^()]{1,200}\)|\[[^\[\]]{1,200}\]|（[^（）]{1,200}）)[*_]*"
_CRITERION_LABEL = re.compile(
    r"(?:\*\*|__)?(?:(?i:criteri(?:on|a))\s*#?(?P<number>\d{1,6}[a-z]?(?:\.\d+)?)"
    r"|#(?P<hash>\d{1,4})(?= )"
    r"|(?P<code>(?:AC|SC|FR|NFR|REQ)[- ]?#?\d{1,6}(?:\.\d+)*[a-z]?|[CR]\d{1,3}(?=\**\s?[:.(])))\b"
    rf"(?P<asides>(?:\**\s*{_ASIDE}){{0,3}})(?P<close>[*_]*\s*(?:[:：]|[.)](?=[\s*])|[—–-](?=\s))|)"
)
_MARK_WORD = r"(?:the )?(?:oracle(?: criterion)?|misfire(?: guard)?)"
_BRACKETED = rf"[*_]{{0,3}}[(\[（](?P<word>{_MARK_WORD})[)\]）](?!\()[*_]{{0,3}}"
_LEADING_MARK = re.compile(
    rf"(?i)(?:{_BRACKETED}(?:\s?:[*_]{{0,3}}|\s[—–-])?(?:\s+|$)"
    r"|(?P<stress>[*_]{0,3})oracle(?:\s?[:：](?P=stress)|(?P=stress)(?:\s?[:：]|\s[—–-]))\s+)"
)
_TRAILING_MARK = re.compile(
    rf"(?i)\s(?:[—–-]\s)?(?:{_BRACKETED}|(?:←|<-+)\s?oracle|(?<=[—–.] )\*\*oracle\*\*)"
    r"(?P<stop>\.?)$"
)
_TASK_LABEL = re.compile(
    r"(?i)(?:\*\*)?(?:task|step)\s*#?(?P<number>\d{1,6}(?:\.\d+)*[a-z]?)\b"
    rf"(?:\s*{_ASIDE})?(?P<close>\**\s*(?:[:：.)]|[—–-](?=\s)|$))"
)
_ENUMERATOR = re.compile(r"(?:\(?(?P<number>\d{1,4})[.)]|\(?[a-z]\)|[a-z]\.)\s+|-(?=[A-Z])")
_STEP = re.compile(r"(?i)[*_]*(scenario|given|when|then|and|but)\b")
_SCENARIO = r"(?i)[*_]*given\b.*\bthen\b"
_NO_SENTENCE = re.compile(r"\||\[[^\]]+\]:\s|(?:</?\w[^<>]*>\s*)+$|<summary>|[\W_]*$")


def criterion_from(block: Block, document: Document, position: int) -> Criterion:
    """One criterion: its label and marks taken off, what is nested in it kept as details."""
    text, own_id, label, asides = block.text, str(position), None, []
    text, marks = _unmarked(text)
    found = _CRITERION_LABEL.match(fold(text))
    if found and (found["close"] or found["hash"] or found["code"]):
        if not found["close"] and not text[found.end() :].strip():
            found = _CRITERION_LABEL.match(fold(text), 0, found.start("asides")) or found
        group = "number" if found["number"] else "hash" if found["hash"] else "code"
        own_id, label = found[group], text.span(*found.span(group))
        asides = [aside.strip("*_")[1:-1] for aside in re.findall(_ASIDE, found["asides"])]
        text, later_marks = _unmarked(after_label(text, found))
        marks += later_marks
    oracle = any(map(_says_oracle, marks + asides))
    return Criterion(
        own_id,
        text,
        block.span,
        oracle=oracle,
        done=block.ticked,
        label=label,
        details=document.passage(block.children),
        asides=tuple(aside for aside in asides + marks if not _says_oracle(aside)),
    )


def criteria_from(blocks: Iterable[Block], document: Document) -> tuple[Criterion, ...]:
    """Criteria from the blocks that `entry_blocks` chose. A list's own numbers are its ids."""
    entries = [(block, criterion_from(block, document, 0)) for block in blocks]
    entries = [(block, criterion) for block, criterion in entries if criterion.text]
    numbers = _list_numbers([block for block, _ in entries])
    return tuple(
        criterion if criterion.label else criterion._replace(id=own_id, label=label)
        for (_, criterion), (own_id, label) in zip(entries, numbers, strict=True)
    )


def entry_blocks(blocks: Sequence[Block], *, tasks: bool = False) -> list[Block]:
    """The blocks that are one entry each: list items or, where there is no list, lines."""
    has_list = any(block.kind == "item" or is_labelled(block) for block in blocks)
    listed = []
    for block in blocks:
        if block.kind == "item" or is_labelled(block):
            listed.append(block)
        elif block.kind == "paragraph" and (not has_list or re.match(_SCENARIO, block.text)):
            listed += _lines(block)
    return _joined_steps(entry for block in listed for entry in _ungrouped(block, tasks))


def is_labelled(block: Block) -> bool:
    """Whether a block shows by its checkbox or label that it is an entry."""
    if block.box is not None:
        return True
    if block.kind == "fence" or not block.lines:
        return False
    first = fold(block.lines[0])
    found = _CRITERION_LABEL.match(first) or _TASK_LABEL.match(first)
    return bool(found and found["close"])


def task_from(block: Block, body: Sequence[Block], document: Document, position: int) -> Task:
    """One task, from a list item and its children or a heading and its section."""
    title, own_id, label = block.text, str(position), None
    if found := _TASK_LABEL.match(fold(title)):
        own_id, label = found["number"], title.span(*found.span("number"))
        title = after_label(title, found)
    links = task_links(body)
    objective, rest = None, links.rest
    labels = [split_label(child.text) if child.kind != "fence" else ("", None) for child in rest]
    for index, (name, value) in enumerate(labels):
        if name.lower().startswith("objective"):
            objective = value or None
            del rest[index]
            break
    else:
        if rest and rest[0].kind == "paragraph" and not labels[0][0]:
            objective = rest.pop(0).text
    passages = [text for child in rest if (text := document.passage([child]))]
    tight = all(child.kind == "item" for child in rest)
    details = Text.joined(passages, "\n" if tight else "\n\n") if passages else None
    task = Task(own_id, title, block.span, objective, block.ticked, label, details)
    return task._replace(depends_on=links.depends_on, verify=links.verify)


def has_task_label(block: Block) -> bool:
    return bool(_TASK_LABEL.match(fold(block.text)))


def is_task_heading(block: Block) -> bool:
    return block.kind == "heading" and has_task_label(block)


def _unmarked(text: Text) -> tuple[Text, list[str]]:
    marks: list[str] = []
    lowered = text.lower()
    if "oracle" in lowered or "misfire" in lowered:
        while len(marks) < 8 and (found := _LEADING_MARK.match(fold(text))):
            marks.append(found["word"] or "oracle")
            text = text.part(found.end())
        while len(marks) < 8 and (found := _TRAILING_MARK.search(fold(text))):
            marks.append(found["word"] or "oracle")
            stop = text.part(found.start("stop"))
            text = text.part(0, found.start()).trimmed()
            text = text if text.endswith(".") else Text.joined([text, stop], "")
    return text, marks


def _says_oracle(aside: str) -> bool:
    return bool(
        re.search(r"(?i)(?:^|[,;]\s*)(?:the )?oracle(?: criterion)?\s*(?:$|[,;:—–])", aside)
    )


def _list_numbers(blocks: Sequence[Block]) -> list[tuple[str, Span | None]]:
    """The numbers as typed, unless they start again: then Markdown's order is what counts."""
    written = [block.bullet[:-1] for block in blocks]
    if written and all(map(str.isdecimal, written)) and written[0] not in written[1:]:
        starts = (block.span.start for block in blocks)
        return [
            (number, Span(blocks[0].span.source, start, start + len(number)))
            for number, start in zip(written, starts, strict=True)
        ]
    return [(str(position), None) for position in range(1, len(blocks) + 1)]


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
    for child in nested:
        yield from _ungrouped(child, tasks)


def _names_group(block: Block, items: Sequence[Block]) -> bool:
    """A word or two, such as "Performance", above items that are sentences."""
    name = block.text.strip("*_")
    is_short = len(name.split()) <= (3 if name.endswith(":") or name != block.text else 2)
    are_sentences = all(item.text.endswith(".") or item.text.count(" ") >= 2 for item in items)
    return is_short and not name.endswith(".") and are_sentences and not _STEP.match(items[0].text)


def _lines(paragraph: Block) -> Iterator[Block]:
    """A block for each line of a paragraph, or each row of a table; wrapped lines stay whole."""
    if len(paragraph.lines) > 2 and re.fullmatch(r"[|:\s-]+", paragraph.lines[1]):
        yield from _table_rows(paragraph.lines)
        return
    groups: list[list[Text]] = []
    for line in paragraph.lines:
        if groups and _wraps(groups[-1], line):
            groups[-1].append(line)
        elif not _NO_SENTENCE.match(line) and not (line.endswith(":") and len(groups) == 0):
            groups.append([line])
    for lines in groups:
        span = Span(lines[0].source, lines[0].span().start, lines[-1].span().end)
        bullet = ""
        if found := _ENUMERATOR.match(fold(lines[0])):
            bullet, lines[0] = found[0].strip(), lines[0].part(found.end())
        yield Block("paragraph", span, tuple(lines), bullet=bullet)


def _wraps(earlier: Sequence[Text], line: Text) -> bool:
    def column(text: Text) -> int:
        return text.source.position(text.span().start)[1]

    last = earlier[-1]
    broken_off = len(last) >= 60 and last[-1] not in ".!?" and not earlier[0][0].islower()
    lower = line[0].islower() and not _ENUMERATOR.match(line)
    return column(line) > column(earlier[0]) or (broken_off and lower)


def _table_rows(lines: Sequence[Text]) -> Iterator[Block]:
    rows = [
        [line.part(*cell.span()).trimmed() for cell in re.finditer(r"(?:\\\||[^|])+", line)]
        for line in lines
    ]
    named = (n for n, name in enumerate(rows[0]) if re.search("(?i)criteri|descri|require", name))
    column = next(named, None)
    for line, cells in zip(lines[2:], rows[2:], strict=True):
        if cells:
            cell = max(cells, key=len) if column is None or column >= len(cells) else cells[column]
            yield Block("paragraph", line.span(), (cell,))


def _joined_steps(blocks: Iterable[Block]) -> list[Block]:
    """Given, When and Then on lines of their own are one criterion."""
    groups: list[list[Block]] = []
    follows = {"given": ("scenario",), "when": ("scenario", "given"), "then": ("given", "when")}
    stage = ""
    for block in blocks:
        found = _STEP.match(block.text) if block.box is None else None
        word = found[1].lower() if found else ""
        if word and stage and (word in ("and", "but") or stage in follows.get(word, ())):
            groups[-1].append(block)
            stage = stage if word in ("and", "but") else word
        else:
            groups.append([block])
            stage = word
        # A step that already holds its outcome is a whole criterion.
        whole = word in ("given", "when") and re.search(r"(?i)\b(then|shall)\b", block.text)
        stage = "then" if whole else stage
    return [
        group[0]._replace(
            span=group[0].span._replace(end=group[-1].span.end),
            lines=tuple(line for block in group for line in block.lines),
            children=tuple(child for block in group for child in block.children),
        )
        for group in groups
    ]
