"""How a contract differs from the one that was locked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from briefc.brief import Brief, Criterion
from briefc.findings import Problem
from briefc.references import find_references
from briefc.text import CODE_SPAN, Span, gist

_WAIVER = r"(?i)waive|optional|dropped|descoped|deferred|skipped|best.effort|stretch|n/a"
_COMPARISONS = 10_000  # Past this many pairs, changed criteria are paired by number alone.


class Change(NamedTuple):
    kind: Literal["reworded", "dropped", "unmarked", "added"]
    before: Criterion | None
    after: Criterion | None
    noted: bool = False  # the log has gained an entry about this change


def changes_since(locked: Brief, brief: Brief) -> list[Change]:
    """What differs in the criteria. Order, numbers, wrapping, emphasis and ticks do not count."""
    before, after = (
        [(c.text, c.details, c.asides, c.oracle) for c in b.criteria] for b in (locked, brief)
    )
    if before == after:  # The usual edit is a tick.
        return []
    waiting: dict[str, list[Criterion]] = defaultdict(list)
    for criterion in sorted(brief.criteria, key=lambda c: c.oracle):
        waiting[_essence(criterion.claim)].append(criterion)
    kept, gone = [], []
    for old in sorted(locked.criteria, key=lambda c: not c.oracle):
        # An aside that moved behind the colon, as Pilot's grammar asks, is now part of the text.
        asides = "".join(f"({aside})" for aside in old.asides)
        if same := waiting[_essence(old.claim)] or waiting[_essence(asides + old.claim)]:
            kept.append((old, same.pop()))
        else:
            gone.append(old)
    changes = [Change("reworded", old, new) for old, new in kept if _qualified(old, new)]
    # Of several marks, all but one have to go.
    if not any(old.oracle and new.oracle for old, new in kept):
        changes += [
            Change("unmarked", old, new)
            for old, new in kept
            if old.oracle and not _qualified(old, new)
        ]
    changes += _paired(gone, [new for same in waiting.values() for new in same])
    if not changes:
        return []
    from briefc.runs.change_notes import with_notes

    changes.sort(key=lambda c: (0, c.before.span.start) if c.before else (1, 0))
    return with_notes(changes, brief.run.log, locked.run.log)


def drift(locked: Brief, brief: Brief) -> Iterator[Problem]:
    """An error for any change to the oracle, and for another change that is not noted."""
    restore = "Restore it as it was locked. The oracle never changes: a new oracle is a new run."
    stated = brief.oracle or ""
    if locked.oracle and (
        _essence(locked.oracle) != _essence(stated) or _recased(locked.oracle, stated)
    ):
        what = "reworded" if brief.oracle else "removed"
        yield Problem(
            "oracle-drift",
            "error",
            brief.oracle.span() if brief.oracle else brief.top,
            f"The summary's oracle was {what} after the contract was locked"
            + _before_and_after(locked.oracle, brief.oracle),
            restore,
            subject=f"summary {_essence(brief.oracle or '')}",
        )
    for kind, old, new, noted in changes_since(locked, brief):
        if not old or (noted and not old.oracle):
            continue
        name = f"Criterion {(new or old).id}"
        span: Span = new.text.span() if new else brief.criteria_heading or brief.top
        before, after = wording(old), wording(new) if new else None
        if kind == "unmarked":
            before = f"(oracle) {before}"
        shown = _before_and_after(before, after)
        subject = f"{kind} {_essence(before)} {_essence(after or '')}"
        if old.oracle:
            what = "removed" if kind == "dropped" else kind
            message = f"{name}, the oracle, was {what} after the contract was locked{shown}"
            yield Problem("oracle-drift", "error", span, message, restore, new, subject=subject)
        else:
            message = f"{name} was {kind} after the lock, with no note in the Round Log{shown}"
            help = (
                "Restore it. If the user asked for this, log it, as in "
                f"`- {name} {kind} at the user's request. Before: ... After: ...`."
            )
            yield Problem("criterion-drift", "error", span, message, help, new, subject=subject)


def wording(criterion: Criterion) -> str:
    """All that a criterion says, on one line."""
    waivers = [f"({aside})" for aside in criterion.asides if re.search(_WAIVER, aside)]
    return " ".join(" ".join([*waivers, criterion.text, criterion.details or ""]).split())


def _before_and_after(before: str, after: str | None) -> str:
    return f'. Before: "{before}" After: ' + (f'"{after}"' if after else "nothing")


def _essence(text: str) -> str:
    """What is left without wrapping, bullets and the numbers of other criteria and tasks."""
    text = re.sub(r"(?m)^[ \t]*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\] )?", "", text)
    for kind in ("criterion", "task"):
        if kind[:4] in text.lower():
            for start, end, _, _ in reversed(list(find_references(text, kind))):
                text = text[:start] + kind + text[end:]
    return gist(text).replace(" ", "")


def _recased(old: str, new: str) -> bool:
    """Whether some code differs only in case, which makes `grep -v` another command."""
    before, after = (
        {"".join(code[0].strip("`").split()) for code in re.finditer(CODE_SPAN, text)}
        for text in (old.replace("\n", " "), new.replace("\n", " "))
    )
    gained = {code.casefold() for code in after - before}
    return any(code.casefold() in gained for code in before - after)


def _qualified(old: Criterion, new: Criterion) -> bool:
    """Whether the same sentence lost conditions below it, gained a waiver, or has other code.

    What is added below a criterion is the judge's evidence.
    """
    waived = any(re.search(_WAIVER, aside) for aside in new.asides if aside not in old.asides)
    lost = _essence(old.details or "") not in _essence(new.details or "")
    return waived or lost or _recased(wording(old), wording(new))


def _paired(gone: list[Criterion], fresh: list[Criterion]) -> Iterator[Change]:
    """Each criterion that is gone with the new one that most likely took its place."""
    words = {c.span: set(re.findall(r"\w+", gist(c.claim))) for c in (*gone, *fresh)}

    def likeness(pair: tuple[Criterion, Criterion]) -> float:
        old, new = pair
        shared = len(words[old.span] & words[new.span]) / len(
            words[old.span] | words[new.span] | {""}
        )
        return shared + 0.3 * (old.id == new.id) + (old.oracle and new.oracle)

    if len(gone) * len(fresh) <= _COMPARISONS:
        pairs = [(old, new) for old in gone for new in fresh]
    else:
        by_id = {new.id: new for new in fresh}
        pairs = [(old, by_id[old.id]) for old in gone if old.id in by_id]
    taken: set[Span] = set()
    for old, new in sorted(pairs, key=likeness, reverse=True):
        if likeness((old, new)) >= 0.3 and taken.isdisjoint((old.span, new.span)):
            taken.update((old.span, new.span))
            yield Change("reworded", old, new)
    yield from (Change("dropped", old, None) for old in gone if old.span not in taken)
    yield from (Change("added", None, new) for new in fresh if new.span not in taken)
