"""Lint's problems as review issues, each with wording to put in place of the faulty text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from briefc.brief import Brief, Criterion
from briefc.checks.placeholders import is_placeholder
from briefc.findings import Problem
from briefc.reviewing import rewording
from briefc.reviewing.issues import Category, Issue, Severity, quoting
from briefc.text import CODE_SPAN, Span, Text

CATEGORY_OF: dict[str, Category] = {
    "score": "criterion_is_a_score",
    "and-chain": "criterion_compound",
    "several-sentences": "criterion_compound",
    "feel-based": "criterion_undecidable",
    "missing-evidence": "criterion_no_evidence",
    "missing-oracle": "oracle_missing",
    "several-oracles": "oracle_missing",
    "missing-misfire": "misfire_uncaught",
    "missing-goal": "goal_clarity",
    "no-criteria": "criteria_coverage",
    "criteria-count": "criteria_coverage",
    "duplicate-criterion": "criteria_coverage",
    "task-count": "task_completeness",
    "unobtainable-reference": "reference_quality",
}
_BLANK_PART: dict[Category, str] = {
    "oracle_missing": f"**Oracle:** {rewording.SIGNAL}",
    "misfire_uncaught": rewording.misfire(),
    "task_completeness": rewording.OBJECTIVE,
}
_SEVERITY_OF: dict[str, Severity] = {
    "error": "must_fix",
    "warning": "should_fix",
    "info": "suggestion",
}


def lint_issues(brief: Brief, problems: Sequence[Problem]) -> Iterator[Issue]:
    causes = {(p.criterion.span, p.rule): p for p in problems if p.criterion}
    for problem in sorted(problems, key=lambda problem: bool(problem.echoes)):
        if problem.rule == "wording-not-judged":
            continue  # The summary says so.
        category, text = _subject(brief, problem)
        cause = problem.criterion and causes.get((problem.criterion.span, problem.echoes or ""))
        yield Issue(
            # Lint lets a summary stand in for the mark; Pilot's review does not.
            "must_fix" if problem.rule == "missing-oracle" else _SEVERITY_OF[problem.severity],
            CATEGORY_OF.get(problem.rule, category),
            problem.message,
            quoting(text, f"{problem.help} ({problem.rule})".lstrip()),
            _replacement(brief, cause or problem, category, text),
            problem.span,
        )


def _subject(brief: Brief, problem: Problem) -> tuple[Category, str]:
    """The part of the contract that a problem is in, and the category of faults there."""
    if problem.criterion and problem.criterion.span.source is problem.span.source:
        blank = problem.rule == "placeholder"
        return "criterion_undecidable" if blank else "criteria_coverage", problem.criterion.claim
    parts: list[tuple[Category, Text | None]] = [
        ("goal_clarity", brief.goal),
        ("oracle_missing", brief.oracle),
        ("misfire_uncaught", brief.misfire),
        ("reference_quality", brief.reference),
    ]
    parts += [
        ("task_completeness", t) for task in brief.tasks for t in (task.title, task.objective)
    ]
    for category, text in parts:
        if text and _holds(text.span(), problem.span):
            return category, text
    line = problem.span.source.line(problem.span.line).written.strip()
    return "task_completeness" if re.search(r"\bTask \d", line) else "untested_assumption", line


def _holds(outer: Span, inner: Span) -> bool:
    return outer.source is inner.source and outer.start <= inner.start < outer.end


def _replacement(brief: Brief, problem: Problem, category: Category, text: str) -> str:
    if problem.edits:
        return _edited_lines(problem)
    if problem.criterion and (wording := _reworded(problem.criterion, problem)):
        return wording
    following = len(brief.criteria) + 1
    too_many = problem.subject == "too many"
    match problem.rule:
        case "missing-goal":
            return rewording.GOAL
        case "missing-misfire":
            return rewording.misfire()
        case "missing-oracle":
            signal = rewording.SIGNAL if is_placeholder(brief.oracle or "") else brief.oracle
            return f"- [ ] Criterion ___: (oracle) {signal}"
        case "no-criteria":
            return f"- [ ] Criterion 1: (oracle) {rewording.SIGNAL}"
        case "criteria-count" if too_many:
            return "## Out of Scope\n\n- ___ (each criterion that moves to a later run)"
        case "criteria-count":
            return f"- [ ] Criterion {following}: {rewording.CHECK}"
        case "task-count":
            number = "___" if too_many else len(brief.tasks) + 1
            title = "one slice in place of several steps" if too_many else "a slice of the work"
            return f"### Task {number}: ___ ({title})\n\n{rewording.OBJECTIVE}"
        case "unobtainable-reference":
            name = re.split(r"\s[—–-]+\s", text)[0].rstrip(".")
            return f"**Reference:** {name} — re-obtain with `___` (a command, address or path)"
        case "placeholder" if is_placeholder(text):
            return _BLANK_PART.get(category, rewording.CHECK)
        case "placeholder":
            for mark in problem.marks:
                text = text.replace(mark.written, "___")
            return text
    return _from_help(problem.help or problem.message, text)


def _from_help(help: str, text: str) -> str:
    """For a header, a log or a record: the line that lint's help spells out, or else a blank."""
    if key := re.match(r"\W*(Status|Approved|Rounds|Worktree|Created|Type)\W*:", text):
        return f"{key[1]}: ___ ({help})"
    for code in re.finditer(CODE_SPAN, help):
        line = code[0][len(code["ticks"]) : -len(code["ticks"])].strip()
        if line.startswith(("- ", "### ")):
            is_example = help[: code.start()].endswith("as in ")
            return re.sub(r"\d+|\b(?:pass|fail)$", "___", line) if is_example else line
    return f"___ ({help})"


def _reworded(criterion: Criterion, problem: Problem) -> str | None:
    claim = criterion.claim
    marks = [_offsets(claim, mark) for mark in problem.marks]
    match problem.rule:
        case "feel-based":
            return rewording.without_taste(claim, marks)
        case "score":
            return rewording.without_grade(claim, marks)
        case "missing-evidence":
            return rewording.with_evidence(claim)
        case "and-chain":
            return rewording.as_claims(claim, marks)
        case "several-sentences":
            second = _offsets(claim, problem.span)
            return rewording.as_claims(claim, [(0, second[0]), second])
        case "several-oracles":
            return f"- [ ] Criterion {criterion.id}: {claim}"
        case "duplicate-criterion":
            return rewording.CHECK
        case "duplicate-number":
            return f"- [ ] Criterion ___: {claim}"
    return None


def _offsets(text: Text, span: Span) -> tuple[int, int]:
    start, end = (
        bisect_left(range(len(text)), edge, key=lambda at: text.span(at, at + 1).start)
        for edge in (span.start, span.end)
    )
    return start, end


def _edited_lines(problem: Problem) -> str:
    source = problem.span.source
    start = source.line(min(edit.span.line for edit in problem.edits)).start
    end = source.line(source.position(max(edit.span.end for edit in problem.edits))[0]).end
    edits = [(span.start - start, span.end - start, new) for span, new in problem.edits]
    return rewording.spliced(source.text[start:end], edits).strip()
