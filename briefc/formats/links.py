"""What a task's body says about the tasks it waits for and the commands that verify it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from briefc.formats.fields import Field, fields, matches
from briefc.formats.markdown import Block
from briefc.formats.shell import commands_in
from briefc.references import find_references
from briefc.text import Text, fold

_NUMBER = r"\d+(?:\.\d+)*[a-z]?\b"


class Links(NamedTuple):
    depends_on: tuple[str, ...]
    verify: tuple[Text, ...]
    rest: list[Block]  # the body, less the labels that say nothing more than the above


def task_links(body: Sequence[Block]) -> Links:
    depends_on: list[str] = []
    verify: list[Text] = []
    used: list[Block] = []
    for found in fields(body):
        if found.name in ("dependencies", "depends on") and found.value:
            depends_on += task_numbers(found.value)
            if _is_plain_list(fold(found.value)) and not found.blocks[0].children:
                used.append(found.blocks[0])
        elif found.name in ("verify", "verification", "test command"):
            commands = commands_in(found.value, found.below)
            verify += commands
            used += found.blocks if _holds_only(commands, found) else ()
    starts = {block.span.start for block in used}
    rest = [block for block in body if block.span.start not in starts]
    return Links(tuple(dict.fromkeys(depends_on)), tuple(dict.fromkeys(verify)), rest)


def _holds_only(commands: Sequence[Text], found: Field) -> bool:
    written = [found.value] if found.value else []
    written += [block.text for block in found.below]
    return bool(commands) and [text.strip("` ") for text in written] == list(commands)


def _is_plain_list(text: str) -> bool:
    return not re.sub(rf"(?i)tasks?|and|none|{_NUMBER}|[\s,&.]", "", text)


def task_numbers(value: Text) -> list[str]:
    """`Task 2, Task 3` or `Tasks 1-3`, less any remark on them."""
    plain = re.sub(r"\([^()]*\)", "", fold(value))
    plain = re.split(r";|\. | [—–-] (?=[a-z])|(?i:\b(?:none|independent|parallel)\b)", plain)[0]
    if _is_plain_list(plain):
        numbers = re.findall(_NUMBER, plain)
    else:
        references = find_references(re.sub(r"^\s*(?=\d+ ?[–-] ?\d)", "tasks ", plain), "task")
        numbers = [id for reference in references for id in reference.ids]
    written = {str(number): number for number in matches(_NUMBER, value)}
    return [written.get(number, number) for number in numbers]
