"""Comments such as `<!-- briefc: ignore feel-based -- a product name -->` on a criterion."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from briefc.brief import Brief, Criterion
from briefc.config import Settings
from briefc.errors import unknown
from briefc.findings import Problem
from briefc.formats.masking import SUPPRESSION, SUPPRESSION_END
from briefc.rulebook import rule_names
from briefc.text import Span, fold

# Rules about one criterion's wording. Drift and an unearned status are not the agent's to excuse.
_SUPPRESSIBLE = (
    "and-chain",
    "duplicate-criterion",
    "feel-based",
    "missing-evidence",
    "placeholder",
    "score",
    "several-sentences",
)
_FORM = (
    rf"(?is){SUPPRESSION}\s*ignore[\s:\[]+(?P<rules>\w+(?:-\w+)*(?:\s*,\s*\w+(?:-\w+)*)*)"
    rf"[\s\]:—–-]*(?P<reason>.*?){SUPPRESSION_END}$"
)
_HOW = "Write `<!-- briefc: ignore RULE -- REASON -->` at the end of the criterion's line."


def apply_suppressions(
    brief: Brief, problems: Sequence[Problem], settings: Settings, ran: Callable[[str], bool]
) -> list[Problem]:
    """The problems that no comment excuses, and one for each comment that is wrong or unused."""
    comments = [c for c in brief.comments if re.match(SUPPRESSION, c.written)]
    if not comments:
        return list(problems)
    custom = [rule.name for rule in settings.custom_rules]
    found = {(p.criterion.span, p.rule) for p in problems if p.criterion}
    excused: set[tuple[Span, str]] = set()
    own = []
    for comment, criterion in _with_criteria(comments, brief.criteria):
        form = re.match(_FORM, fold(comment.written))
        rules = re.split(r"\s*,\s*", form["rules"]) if form else []
        is_closed = re.search(rf"{SUPPRESSION_END}$", comment.written)
        fault = _fault(form, rules, criterion, custom) if is_closed else "The comment has no `-->`"
        if fault or not criterion:
            own.append(Problem("invalid-suppression", "warning", comment, fault, _HOW, criterion))
            continue
        excused.update((criterion.span, rule) for rule in rules)
        for rule in rules:
            if ran(rule) and (criterion.span, rule) not in found:
                message = f"Criterion {criterion.id} has no `{rule}` finding to suppress"
                help = f"Remove `{rule}` from the comment." if rules[1:] else "Remove the comment."
                own.append(
                    Problem("unused-suppression", "warning", comment, message, help, criterion)
                )
    kept = [p for p in problems if not p.criterion or (p.criterion.span, p.rule) not in excused]
    return kept + [problem for problem in own if settings.enables(problem.rule)]


def _fault(
    form: re.Match[str] | None, rules: list[str], criterion: Criterion | None, custom: list[str]
) -> str:
    if not form:
        return "This comment is not a suppression that briefc can read"
    known = [*rule_names(), *custom]
    for rule in rules:
        if rule not in known:
            return f"The suppression names an {unknown('rule', rule, known)}"
        if rule not in (*_SUPPRESSIBLE, *custom):
            return f"`{rule}` cannot be suppressed by a comment"
    stray = re.match(r"([\w-]+)\s*(?:$|--|[,—–:])", form["reason"])
    only_spaced = form.string[form.end("rules") : form.start("reason")].isspace()
    if stray and only_spaced and stray[1] in known:
        return f"The suppression needs a comma before `{stray[1]}`"
    if not criterion:
        return "The suppression is on no criterion"
    return "" if re.search(r"\w", form["reason"]) else "The suppression gives no reason"


def _with_criteria(
    comments: Sequence[Span], criteria: Sequence[Criterion]
) -> Iterator[tuple[Span, Criterion | None]]:
    """A comment belongs to the criterion on its line, indented above it, or else just below it."""
    ordered = sorted(criteria, key=lambda c: (c.span.source.path, c.span.start))
    starts = [(c.span.source.path, c.span.start) for c in ordered]
    for comment in comments:
        source = comment.source
        index = bisect_right(starts, (source.path, comment.start))
        line, column = source.position(comment.start)
        above, below = (
            ordered[n] if 0 <= n < len(ordered) and ordered[n].span.source is source else None
            for n in (index - 1, index)
        )
        gap = line - source.position(above.span.end)[0] if above else 2
        precedes = below and below.span.line - source.position(comment.end)[0] <= 1
        if gap <= 0 or (gap == 1 and (column > 1 or not precedes)):
            yield comment, above
        else:
            yield comment, below if precedes else None
