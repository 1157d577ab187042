"""A Build Review for a person to read, or as the JSON of Pilot's Build Review agent."""

import json
import textwrap
from collections.abc import Iterator

from briefc.reporters.terminal import harmless, one_line, styled
from briefc.reviewing.issues import Issue, Review

_STYLES = {"must_fix": "error", "should_fix": "warning", "suggestion": "info"}


def render_json(review: Review) -> str:
    return json.dumps(review.data(), indent=2) + "\n"


def render(review: Review, *, colour: bool = False, width: int = 100) -> str:
    # Issues that one rewording mends are shown as one.
    groups: dict[object, list[Issue]] = {}
    for issue in review.issues:
        groups.setdefault((_place(review, issue), issue.suggested_fix), []).append(issue)
    blocks = ["\n".join(_item(review, group, colour, width)) for group in groups.values()]
    grades = f"Alignment {review.alignment_score}, risk {review.risk_level}."
    closing = _wrapped(f"{one_line(review.plan_file)}: {grades} {review.review_summary}", "", width)
    return "\n\n".join([*blocks, closing]) + "\n"


def _place(review: Review, issue: Issue) -> str:
    return f"{issue.span.source.path}:{issue.span.line}" if issue.span else review.plan_file


def _item(review: Review, issues: list[Issue], colour: bool, width: int) -> Iterator[str]:
    place = styled(f"{one_line(_place(review, issues[0]))}:", "bold", colour)
    for issue in issues:
        label = styled(f"{issue.severity}[{issue.category}]", _STYLES[issue.severity], colour)
        yield f"{place} {label} {one_line(issue.title)}"
    yield _wrapped(issues[0].description, "  ", width)
    yield f"  {styled('write:', 'bold', colour)}"
    # Left unwrapped, to be copied as it is.
    yield textwrap.indent(harmless(issues[0].suggested_fix), "    ")


def _wrapped(text: str, indent: str, width: int) -> str:
    rows = textwrap.wrap(harmless(text), width - 2, break_long_words=False, break_on_hyphens=False)
    return "\n".join(indent + row for row in rows)
