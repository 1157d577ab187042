"""What the readers of the other workflows share."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from briefc.brief import Brief, Criterion, Task
from briefc.formats.entries import criterion_from, task_from
from briefc.formats.fields import after_label, after_separator, field, unfolded
from briefc.formats.links import task_links
from briefc.formats.markdown import Block, Document, Section, split_label, walk
from briefc.formats.outline import STATEMENTS, Outline
from briefc.formats.vocabulary import role_of
from briefc.text import Text, fold


class Reading:
    """The Markdown files of one brief. What no reader takes is kept as notes."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._outlines = {
            document.source: Outline(document, nested=False)
            for document in documents
            if is_markdown(document)
        }
        self.documents = [outline.document for outline in self._outlines.values()]

    def take(self, *blocks: Block) -> None:
        for block in blocks:
            self._outlines[block.span.source].claim(block)

    def sections(self, *names: str) -> list[Section]:
        return [s for document in self.documents for s in document.sections if s.name in names]

    def passage(self, blocks: Sequence[Block]) -> Text | None:
        return self._document_of(blocks[0]).passage(blocks) if blocks else None

    def opening(self, *names: str) -> Text | None:
        """The first paragraph under one of these headings."""
        for section in self.sections(*names):
            first = next((block for block in section.blocks if block.kind != "heading"), None)
            if first and first.kind != "fence" and first.text:
                if not first.children:
                    self.take(first)
                return first.text
        return None

    def labelled(self, blocks: Iterable[Block], *names: str) -> Text | None:
        """What follows the first of these labels, as in `**Goal:** ...`."""
        found = field(blocks, *names)
        if found and found.value:
            self.take(found.blocks[0])
        return found.value if found else None

    def criteria(self, blocks: Iterable[Block], after: int = 0) -> list[Criterion]:
        """A criterion for each block; one with no label is numbered on from `after`."""
        found: list[Criterion] = []
        for block in blocks:
            self.take(block, *block.children)
            criterion = criterion_from(block, self._document_of(block), after + len(found) + 1)
            if criterion.text:
                found.append(criterion)
        return found

    def task(self, block: Block, title: Text, body: Sequence[Block], id: str) -> Task:
        """A task whose label the reader has parsed. An `id` that is a `Text` is as written."""
        self.take(block, *body)
        depends_on, verify, rest = task_links(body)
        task = task_from(block, rest, self._document_of(block), 0)
        label = id.span() if isinstance(id, Text) else None
        return task._replace(
            id=str(id), label=label, title=title, depends_on=depends_on, verify=verify
        )

    def finish(self, brief: Brief) -> Brief:
        """The brief with the statements, notes and comments that its reader has left."""
        for outline in self._outlines.values():
            outline.parts = [
                part
                for part in outline.parts
                if not part.opener or part.opener.span.start not in outline.claimed
            ]
            for role in STATEMENTS:
                if role != "goal" and not getattr(brief, role):
                    brief = brief._replace(**{role: outline.statement(role)})  # type: ignore[arg-type]
        return brief._replace(
            notes=tuple(note for outline in self._outlines.values() for note in outline.notes()),
            comments=tuple(comment for each in self.documents for comment in each.comments),
        )

    def _document_of(self, block: Block) -> Document:
        return self._outlines[block.span.source].document


def file_name(document: Document) -> str:
    return os.path.basename(document.source.path).lower()


def is_json(document: Document) -> bool:
    return document.source.text.lstrip().startswith("{")


def is_markdown(document: Document) -> bool:
    return not is_json(document) and not file_name(document).endswith((".yaml", ".json"))


def lies_in(document: Document, folder: str) -> bool:
    return f"/{folder}/" in "/" + document.source.path.replace(os.sep, "/")


def is_story(document: Document, usual_name: str = "") -> bool:
    """Whether a file that only resembles a workflow's has criteria that would then go unread."""
    if file_name(document) == usual_name:
        return False
    names = (_heading_or_label(block) for block in document.blocks)
    return any(name and role_of(name, heading=True) == "criteria" for name in names)


def has_criteria_section(document: Document, *own: str) -> bool:
    """Whether a top section holds criteria under a name that is not one of the format's `own`."""
    rivals = (s for s in document.sections if s.heading.level <= 2 and s.name not in own)
    return any(role_of(section.heading.text, heading=True) == "criteria" for section in rivals)


def titled(document: Document, pattern: str) -> Text | None:
    """The rest of a title that starts with `pattern`, as in `# Spec: Name`."""
    title = document.title
    found = title and re.match(rf"(?i)\W*(?:{pattern})\s*(?:[:：—–]|-\s|$)", fold(title))
    return title.part(found.end()).trimmed() if title and found else None


def items(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if block.kind == "item" or block.box is not None]


def checkboxes(document: Document) -> list[Block]:
    return [unfolded(b) for b in walk(document.blocks) if b.box is not None and b.lines]


def without_checkboxes(blocks: Iterable[Block], is_task: Callable[[Block], object]) -> list[Block]:
    """A task's body, less the tasks nested in it."""
    return [b for b in blocks if not any(n.box is not None and is_task(n) for n in walk([b]))]


def numbered_sections(document: Document, noun: str) -> Iterator[tuple[Section, Text, Text]]:
    """Each section headed like `### Task 2: Name`, with its number and its name."""
    number = r"\d{1,6}(?:\.\d+)*[a-z]?"
    pattern = re.compile(rf"(?i)[\W_]*{noun}\s*#?({number})(?=\**\s*(?:[^\w\s',]|$))")
    headed = ((section, pattern.match(fold(section.heading.text))) for section in document.sections)
    numbered = [
        (section, found) for section, found in headed if found and section.heading.level > 1
    ]
    levels = {section.heading.level for section, _ in numbered}
    for section, found in numbered:
        if section.heading.level == (3 if 3 in levels else min(levels)):
            title = section.heading.text
            yield section, title.part(*found.span(1)), after_separator(after_label(title, found))


def _heading_or_label(block: Block) -> str:
    if block.kind == "heading":
        return block.text
    return split_label(block.text)[0] if block.kind == "paragraph" else ""
