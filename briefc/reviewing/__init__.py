"""Build Review: audit a contract before it locks, offline or seconded by an installed agent."""

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from briefc.baselines import locked_brief
from briefc.cache import Cache
from briefc.config import SettingsFinder
from briefc.errors import BriefcError, unknown
from briefc.examining import Subject, examine
from briefc.formats import Parsed
from briefc.loading import parse_path
from briefc.reviewing.contract import contract_issues
from briefc.reviewing.criteria import criterion_issues
from briefc.reviewing.from_lint import CATEGORY_OF, lint_issues
from briefc.reviewing.issues import CATEGORIES, LEVELS, SCHEMA, SEVERITIES, Category, Issue
from briefc.reviewing.issues import Review as Review
from briefc.sources import StrPath
from briefc.text import counted

AGENTS = ("claude", "codex")
TIMEOUT = 300.0
# The text settles some faults of these kinds; the rest take a reader who knows the subject.
_IN_PART = [c for c in CATEGORIES if not c.startswith(("criterion_", "untested_"))]
_WORDING_RULES = ("feel-based", "missing-evidence", "score", "and-chain")


class _Offline(NamedTuple):
    parsed: Parsed
    issues: list[Issue]
    unjudged: list[Category]


def review(
    path: StrPath,
    *,
    agent: str | None = None,
    timeout: float = TIMEOUT,
    config: StrPath | None = None,
    cache: bool = True,
) -> Review:
    """Review the brief at `path`. With `agent`, that installed CLI judges what the text cannot.

    Raises `BriefcError` when the file cannot be read or the agent gives no valid review.
    """
    if agent is not None and agent not in AGENTS:
        raise BriefcError(unknown("agent", agent, AGENTS))
    name = os.fspath(path)
    offline = _offline(name, config, cache)
    if agent is None:
        scope = f"Not judged: {', '.join(offline.unjudged)}; judged only in part: "
        return _review(name, offline.issues, "offline", f"{scope}{', '.join(_IN_PART)}.")
    from briefc.reviewing.agents import ask  # It needs pydantic.
    from briefc.reviewing.merging import merged

    reply = ask(agent, _prompt(name, offline), timeout)
    offered = [Issue(**issue.model_dump()) for issue in reply.issues]
    issues, dropped = merged(offline.issues, offered, [d.source for d in offline.parsed.documents])
    scope = "Every category was judged"
    if dropped:
        scope += f"; dropped {counted(dropped, 'finding')} whose quotation is not in the file"
    result = _review(name, issues, f"offline and by {agent}", f"{scope}.")
    if dropped:  # The agent's grades may rest on what it made up.
        return result
    return result._replace(
        alignment_score=max(result.alignment_score, reply.alignment_score, key=LEVELS.index),
        risk_level=min(result.risk_level, reply.risk_level, key=LEVELS.index),
    )


def review_prompt(path: StrPath, *, config: StrPath | None = None, cache: bool = True) -> str:
    """The request that `review` sends to an agent."""
    return _prompt(os.fspath(path), _offline(os.fspath(path), config, cache))


def _offline(path: str, config: StrPath | None, cache: bool) -> _Offline:
    parsed = parse_path(path)
    brief = parsed.brief
    with Cache(cache) as store:
        settings = SettingsFinder(store, config).for_file(brief.source.path)
        problems = examine([Subject(parsed, settings, locked_brief(brief.source, store))], store)[0]
    foreign = any(problem.rule == "wording-not-judged" for problem in problems)
    unjudged = [CATEGORY_OF[r] for r in _WORDING_RULES if foreign or not settings.enables(r)]
    if foreign:
        unjudged += ["criterion_unsettleable", "criterion_restates_task"]
    issues = [*lint_issues(brief, problems), *criterion_issues(brief), *contract_issues(brief)]
    return _Offline(parsed, issues, [*unjudged, "untested_assumption"])


def _review(path: str, issues: Sequence[Issue], how: str, scope: str) -> Review:
    ordered = sorted(
        issues, key=lambda i: (SEVERITIES.index(i.severity), i.span.line if i.span else 0)
    )
    tally = Counter(issue.severity for issue in ordered)
    found = ", ".join(f"{count} {severity}" for severity, count in tally.items()) or "no issues"
    worst = SEVERITIES.index(ordered[0].severity) if ordered else 2
    summary = f"Reviewed {how}: {found}. {scope}"
    return Review(path, summary, LEVELS[2 - worst], LEVELS[worst], tuple(ordered))


def _prompt(path: str, offline: _Offline) -> str:
    from briefc.export.templating import fill

    texts = [document.source.text.strip("\n") for document in offline.parsed.documents]
    found = [json.dumps([i.category, i.title], ensure_ascii=False) for i in offline.issues]
    # No line of the user's text can close a fence that is longer than any run of its backticks.
    longest = max(map(len, re.findall("`+", " ".join([*texts, *found]))), default=0)
    values = {
        "path": json.dumps(path, ensure_ascii=False),
        "texts": texts,
        "found": found,
        "fence": "`" * max(4, longest + 1),
        "categories": [*_IN_PART, *offline.unjudged],
        "schema": json.dumps(SCHEMA),
    }
    return fill("review-prompt.md.j2", values)
