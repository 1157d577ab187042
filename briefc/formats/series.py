"""Ids that only the whole list shows to be ids: its numbers, and labels that may be text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from briefc.brief import Criterion
from briefc.formats.fields import after_label
from briefc.formats.labels import DRESSED_LABEL, says_oracle, unmarked
from briefc.formats.markdown import Block
from briefc.text import Span, fold


def undressed(criteria: list[Criterion]) -> list[Criterion]:
    """With labels such as `[AC-1]`, `**2.**` or `1.3` taken off, if they make a series."""
    labels = [
        None if c.label or c.text[0].isalpha() else re.match(DRESSED_LABEL, fold(c.text))
        for c in criteria
    ]
    names = [label["name"] or label["number"] for label in labels if label]
    # Several criteria may cite the same "[AC-1]".
    taken = [*names, *(criterion.id for criterion in criteria if criterion.label)]
    if not names or len(set(taken)) < len(taken):
        return criteria
    is_counted = len(names) == len(criteria) and _count_up(names)
    relabelled = []
    for criterion, label in zip(criteria, labels, strict=True):
        if label:
            group = "name" if label["name"] else "number"
            text, marks = unmarked(after_label(criterion.text, label))
            if text and (group == "name" or (is_counted and (criteria[1:] or marks))):
                criterion = criterion._replace(
                    id=label[group],
                    label=criterion.text.span(*label.span(group)),
                    text=text,
                    oracle=criterion.oracle or any(map(says_oracle, marks)),
                    asides=criterion.asides + tuple(m for m in marks if not says_oracle(m)),
                )
        relabelled.append(criterion)
    return relabelled


def _count_up(names: Sequence[str]) -> bool:
    """Whether they run 1, 2, 3 or 2.1, 2.2, 3.1, as status codes, sizes and versions do not."""
    if not all(name.replace(".", "").isdecimal() for name in names):
        return False
    numbers = [[int(part) for part in name.split(".")] for name in names]
    return numbers[0][-1] == 1 and all(
        any(later == [*last[:n], last[n] + 1, *[1] * len(last[n + 1 :])] for n in range(len(last)))
        for last, later in pairwise(numbers)
    )


def list_numbers(blocks: Sequence[Block]) -> list[tuple[str, Span | None]]:
    """The numbers as typed, unless they start again: then Markdown's order is what counts."""
    written = [block.bullet[:-1] for block in blocks]
    if written and all(map(str.isdecimal, written)) and written[0] not in written[1:]:
        starts = (block.span.start for block in blocks)
        return [
            (number, Span(blocks[0].span.source, start, start + len(number)))
            for number, start in zip(written, starts, strict=True)
        ]
    return [(str(position), None) for position in range(1, len(blocks) + 1)]
