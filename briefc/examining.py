"""Run the rules on parsed briefs, under a team's settings."""

from collections.abc import Sequence
from typing import NamedTuple

from briefc.baselines import locked_brief
from briefc.brief import Brief
from briefc.cache import Cache
from briefc.checks import CHECKS
from briefc.checks.context import Context
from briefc.config import Settings
from briefc.findings import CheckedFile, Finding, Problem, Report
from briefc.formats import Parsed
from briefc.suppressions import apply_suppressions
from briefc.verdicts import Progress, Verdict, judge_wording


class Subject(NamedTuple):
    parsed: Parsed
    settings: Settings
    locked: Brief | None = None  # the contract as first locked, to measure drift against


def examine(
    subjects: Sequence[Subject], cache: Cache, progress: Progress | None = None
) -> list[list[Problem]]:
    """The problems of each subject. Wording is judged in bulk, once per set of settings."""
    claims: dict[int, list[str]] = {}
    for parsed, settings, _ in subjects:
        claims.setdefault(id(settings), []).extend(c.claim for c in parsed.brief.criteria)
    verdicts = {
        key: judge_wording(claims[key], settings, cache, progress)
        for key, settings in {id(s.settings): s.settings for s in subjects}.items()
    }
    return [_problems(subject, verdicts[id(subject.settings)]) for subject in subjects]


def examine_one(parsed: Parsed, settings: Settings, cache: Cache, *, drift: bool = True) -> Report:
    """The report on a brief that is already parsed."""
    subject = Subject(parsed, settings, locked_brief(parsed.brief.source, cache) if drift else None)
    return report_of(parsed, examine([subject], cache)[0])


def report_of(parsed: Parsed, problems: Sequence[Problem]) -> Report:
    brief = parsed.brief
    files = tuple(
        CheckedFile(
            document.source.path,
            brief.format,
            sum(criterion.span.source is document.source for criterion in brief.criteria),
            sum(task.span.source is document.source for task in (*brief.tasks, *parsed.restated)),
        )
        for document in parsed.documents
    )
    return Report(files, tuple(map(Finding.of, problems)))


def _problems(subject: Subject, verdicts: dict[str, Verdict]) -> list[Problem]:
    parsed, settings, locked = subject
    brief, context = parsed.brief, Context(settings, verdicts, locked)
    profile = parsed.rules | {rule.name for rule in settings.custom_rules}
    if locked and locked.format == "buildout":  # Even if its header now says otherwise.
        profile |= {"oracle-drift", "criterion-drift"}
    shared = (found for check in CHECKS for found in check(brief, context) if found.rule in profile)
    enabled = [found for found in (*shared, *parsed.gates(parsed)) if settings.enables(found.rule)]
    problems = apply_suppressions(
        brief, enabled, settings, lambda rule: rule in profile and settings.enables(rule)
    )
    chosen = dict(settings.severity)
    problems = [
        found._replace(severity=chosen.get(found.rule, found.severity)) for found in problems
    ]
    return sorted(problems, key=lambda found: (found.span.source.path, found.span.start))
