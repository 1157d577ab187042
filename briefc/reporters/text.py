"""The default report: where, what, the marked source, why it matters, and what to write."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from briefc.findings import SEVERITIES, Finding, Report
from briefc.reporters.excerpt import underlined_rows
from briefc.reporters.terminal import harmless, one_line, styled
from briefc.rulebook import page, rule_names
from briefc.text import counted


def render(report: Report, *, colour: bool = False, width: int = 100) -> str:
    items = by_cause(report.findings)
    explained: set[str] = set()
    blocks = []
    for finding, echoes in items:
        # The reason is the same each time, so it is given once.
        explain = finding.rule in rule_names() and finding.rule not in explained
        explained.add(finding.rule)
        blocks.append("\n".join(_item(finding, echoes, explain, colour, max(width, 40))))
    return "\n\n".join([*blocks, summary(report, [finding for finding, _ in items])]) + "\n"


def by_cause(findings: Sequence[Finding]) -> list[tuple[Finding, list[str]]]:
    """One finding per cause, at the highest severity, with the other rules that it trips."""
    items = {n: (finding, list[str]()) for n, finding in enumerate(findings)}
    places = {(f.path, f.criterion, f.rule): n for n, f in enumerate(findings)}
    for n, echo in enumerate(findings):
        if (cause := places.get((echo.path, echo.criterion, echo.echoes or ""), -1)) in items:
            finding, rules = items[cause]
            severity = max(finding.severity, echo.severity, key=SEVERITIES.index)
            items[cause] = finding._replace(severity=severity), [*rules, echo.rule]
            del items[n]
    return list(items.values())


def _item(
    finding: Finding, echoes: list[str], explain: bool, colour: bool, width: int
) -> Iterator[str]:
    place = styled(f"{one_line(finding.path)}:{finding.line}:{finding.column}:", "bold", colour)
    label = styled(
        f"{finding.severity}[{', '.join([finding.rule, *echoes])}]", finding.severity, colour
    )
    yield f"{place} {label} {one_line(finding.message)}"
    gutter = len(str(finding.excerpt[-1][0])) + 1
    bar = styled(f"{'':{gutter}} |", "dim", colour)
    for number, line in finding.excerpt:
        lead = styled(f"{number:{gutter}} |", "dim", colour)
        for text, carets in underlined_rows(number, line, finding.marks, width - gutter - 3):
            yield f"{lead} {text}"
            lead = bar
            if carets:
                yield f"{bar} {styled(carets, finding.severity, colour)}"
    if explain:
        yield _note("why", page(finding.rule).why, gutter, colour, width)
    if finding.help:
        yield _note("help", finding.help, gutter, colour, width)


@lru_cache(maxsize=256)
def _note(name: str, text: str, gutter: int, colour: bool, width: int) -> str:
    indent = gutter + len(name) + 5
    rows = [
        row
        for line in harmless(text).split("\n")
        for row in textwrap.wrap(
            line, width - indent, break_long_words=False, break_on_hyphens=False
        )
    ]
    return f"{'':{gutter}} = {styled(f'{name}:', 'bold', colour)} " + f"\n{'':{indent}}".join(rows)


def summary(report: Report, shown: Sequence[Finding]) -> str:
    tally = Counter(finding.severity for finding in shown)
    nouns = {"error": "error", "warning": "warning", "info": "note"}
    found = [counted(tally[level], nouns[level]) for level in reversed(SEVERITIES) if tally[level]]
    checked = f"Checked {counted(len(report.files), 'file')}: {', '.join(found) or 'no findings'}."
    sentences = [checked if report.files else "No brief was checked."]
    if fixable := sum(finding.fixable for finding in shown):
        sentences.append(f"{fixable} can be mended with --fix.")
    if report.skipped:
        sentences.append(f"Skipped {counted(len(report.skipped), 'file')} with no brief.")
    if report.failures:
        sentences.append(f"Could not check {counted(len(report.failures), 'file')}.")
    return " ".join(sentences)
