"""Sort a document's blocks into the parts of a brief, by headings and `Label:` lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from briefc.brief import Note
from briefc.formats.entries import has_task_label
from briefc.formats.markdown import Block, Document, split_label, walk
from briefc.formats.vocabulary import plain_name, role_of, role_of_line
from briefc.text import Span, Text

STATEMENTS = ("goal", "oracle", "misfire", "reference", "constraints", "assumed", "out_of_scope")
_LISTS = ("criteria", "checks", "tasks")
_MAY_HAVE_BULLETS = ("constraints", "assumed", "out_of_scope")
_HISTORY = ("log", "record")


class Part:
    """A heading or label with the blocks it governs. The text before any has no opener."""

    def __init__(self, role: str, title: str, opener: Block | None, value: Text | None) -> None:
        self.role = role
        self.title = title
        self.opener = opener
        self.value = value or None  # what follows the label on its own line
        self.blocks: list[Block] = []
        self.is_nested = False  # a subheading that has its role from the heading above it

    @property
    def is_heading(self) -> bool:
        return self.opener is not None and self.opener.kind == "heading"


class Outline:
    """The parts in order. With `nested`, criteria may stand under any heading but the log's."""

    def __init__(self, document: Document, *, nested: bool) -> None:
        self.document = document
        self.nested = nested
        self._headings: list[tuple[int, Part]] = []
        self._section = Part("summary", "", None, None)
        self._has_criteria = any(_opens(block)[0] == "criteria" for block in document.blocks)
        self.parts = [self._section]
        self.claimed: set[int] = set()  # starts of the blocks that the contract took
        for block in document.blocks:
            if block.kind == "heading":
                self._add_heading(block)
            elif not self._add_label(block):
                self._add_body(block)

    def of(self, *roles: str) -> list[Part]:
        return [part for part in self.parts if part.role in roles]

    def heading(self, *roles: str) -> Span | None:
        return next((part.opener.span for part in self.of(*roles) if part.opener), None)

    def claim(self, *blocks: Block | None) -> None:
        self.claimed.update(block.span.start for block in blocks if block)

    def statement(self, role: str) -> Text | None:
        """The first part with this role: one line, and any bullets after it as Markdown."""
        for part in self.of(role):
            first, rest = part.value, part.blocks
            if not first and rest and (rest[0].kind == "paragraph" or len(rest) == 1):
                opening = rest[0]
                if (
                    opening.kind != "fence"
                    and not opening.children
                    and (opening.kind == "paragraph" or role not in _MAY_HAVE_BULLETS)
                ):
                    first, rest = opening.text, rest[1:]
            self.claim(part.opener, *part.blocks[: len(part.blocks) - len(rest)])
            if role != "goal":
                self.claim(*rest)
                more = self.document.passage(rest)
            else:  # The goal is one line; what follows a whole sentence is context.
                more = None if first and not first.endswith(":") else self.in_one_line(rest)
            if pieces := [piece for piece in (first, more) if piece]:
                return Text.joined(pieces, " " if role == "goal" else "\n")
        return None

    def in_one_line(self, blocks: Sequence[Block]) -> Text | None:
        """Claim the list that these blocks start with, and run its items together."""
        items = list(takewhile(lambda block: block.kind == "item", blocks))
        self.claim(*items)
        texts = [line for block in walk(items) if block.kind != "fence" and (line := block.text)]
        sentences = all(text.endswith(".") for text in texts)
        return Text.joined(texts, " " if sentences else "; ") if texts else None

    def history(self, role: str) -> Text | None:
        """Everything under the headings with this role, as Markdown."""
        passages = []
        for part in self.of(role):
            own_heading = role_of(part.title) == role
            self.claim(part.opener, *part.blocks)
            blocks = part.blocks if own_heading or not part.opener else [part.opener, *part.blocks]
            if passage := self.document.passage(blocks):
                passages.append(passage)
        return Text.joined(passages, "\n\n") if passages else None

    def notes(self) -> tuple[Note, ...]:
        """What the contract did not take, by the title of its second-level section."""
        runs: dict[str, list[list[Block]]] = defaultdict(list)
        title, follows, document_title = "Summary", False, self.document.title
        for block in self.document.blocks:
            if block.kind == "heading" and block.level <= 2:
                # What is left of a section of the contract must not pass for that section.
                role = _opens(block)[0]
                own = role in (None, "other", "record", "checks") and block.text != document_title
                title, follows = str(block.text) if own else "Summary", False
            elif block.span.start in self.claimed:
                follows = False
            elif follows:
                runs[title][-1].append(block)
            else:
                runs[title].append([block])
                follows = True
        return tuple(self._notes(runs))

    def _notes(self, runs: dict[str, list[list[Block]]]) -> Iterator[Note]:
        for title, groups in runs.items():
            with_text = (run for run in groups if any(block.kind != "heading" for block in run))
            passages = [text for run in with_text if (text := self.document.passage(run))]
            if passages and passages != ["_None yet._"]:
                yield Note(title, Text.joined(passages, "\n\n"))

    def _add_heading(self, block: Block) -> None:
        while self._headings and self._headings[-1][0] >= block.level:
            self._headings.pop()
        parent = self._headings[-1][1].role if self._headings else None
        own_role, title, value = _opens(block)
        role = own_role
        names_list = self.nested and (role == "criteria" or plain_name(title) == "tasks")
        is_first = block.level == 1 and not any(part.is_heading for part in self.parts)
        is_title = is_first and not names_list
        in_task = parent == "tasks" and not self.nested
        if is_title and role not in ("goal", "criteria"):
            role = "title"
        elif parent in _HISTORY or (parent in _LISTS and role in (None, "checks")) or in_task:
            role = parent or "other"
        elif role is None or (role in _LISTS and parent == "other" and not self.nested):
            role = "other"
        self._section = Part("summary" if role == "title" else role, title, block, value)
        self._section.is_nested = role == parent != own_role
        if not is_title:
            self._headings.append((block.level, self._section))
        self.parts.append(self._section)

    def _add_label(self, block: Block) -> bool:
        section = self._section.role
        if section in _HISTORY or block.box is not None or block.kind == "fence":
            return False
        role, title, value = _opens(block)
        if role is None or role == "summary":
            return False
        if role == "checks" and self.parts[-1].role == "criteria":
            return False  # "Must have:" heads a group of the criteria.
        if block.kind == "item":
            # In a list of criteria, "Oracle: ..." is a criterion with its mark.
            in_summary = self.parts[-1].role not in _LISTS and section == "summary"
            among_others = role in ("goal", "misfire") and len(self.document.blocks) > 1
            labels_list = role in _LISTS and block.children and not value
            fits = labels_list or (role in STATEMENTS and (self._has_criteria or among_others))
            if not (in_summary and fits):
                return False
        elif section == "tasks" and re.match(r"(?i)\W*(task|step)?\s*\d", self._section.title):
            if role != "criteria" or not self.nested:
                return False  # A task's own labels belong to the task.
        elif role not in STATEMENTS and value and role != "criteria":
            return False  # "Plan: ..." with text after it is a sentence.
        if role not in STATEMENTS and not self.nested and section != "summary":
            return False
        self.parts.append(Part(role, title, block, value))
        self.parts[-1].blocks += block.children
        return True

    def _add_body(self, block: Block) -> None:
        part = self.parts[-1]
        if part.role == "summary" and block.box is not None and has_task_label(block):
            # With no heading to say so, the label still tells a task from a criterion.
            self.parts += [Part("tasks", "", None, None), Part("summary", part.title, None, None)]
            part = self.parts[-2]
        elif part is not self._section and part.opener and not self._continues(part, block):
            part = Part(self._section.role, self._section.title, None, None)
            self.parts.append(part)
        part.blocks.append(block)

    def _continues(self, label: Part, block: Block) -> bool:
        if label.opener and label.opener.kind == "item":
            return False
        if label.role not in STATEMENTS:
            # Where nothing is named as the criteria, the list after the tasks is what is left.
            leads_on = block.kind == "paragraph" and label.blocks and block.text.endswith(":")
            return not (label.role == "tasks" and leads_on and not self._has_criteria)
        if not label.value and not label.blocks:
            return True
        if block.kind != "item" or (label.blocks and label.blocks[-1].kind != "item"):
            return False
        if not label.value or label.value.endswith(":"):
            return label.role != "goal" or self._has_criteria
        return (
            label.role in _MAY_HAVE_BULLETS
            and self._section.role == "summary"
            and self._has_criteria
        )


def _opens(block: Block) -> tuple[str | None, str, Text | None]:
    """The role that a heading or a label names, its title, and the text after the label."""
    if not block.lines or block.kind == "fence":
        return None, "", None
    text = block.text
    name, value = split_label(text)
    if name and (role := role_of(name)):
        return role, name, value
    if block.kind == "heading":
        return role_of(text, heading=True), str(text), None
    first, *later = block.lines
    if block.kind == "paragraph" and (role := role_of_line(first)):
        return role, str(first), Text.joined(later) if later and role in STATEMENTS else None
    return None, "", None
