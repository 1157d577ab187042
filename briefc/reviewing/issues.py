"""A review and its issues, in the terms of Pilot's Build Review agent."""

from typing import Any, Literal, NamedTuple, get_args

from briefc.text import Span

Level = Literal["high", "medium", "low"]
Severity = Literal["must_fix", "should_fix", "suggestion"]
Category = Literal[
    "criterion_undecidable",
    "criterion_no_evidence",
    "criterion_is_a_score",
    "criterion_compound",
    "criterion_unsettleable",
    "criterion_restates_task",
    "criteria_coverage",
    "oracle_missing",
    "misfire_uncaught",
    "reference_quality",
    "task_completeness",
    "goal_clarity",
    "untested_assumption",
]
LEVELS: tuple[Level, ...] = get_args(Level)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
CATEGORIES: tuple[Category, ...] = get_args(Category)


class Issue(NamedTuple):
    severity: Severity
    category: Category
    title: str
    description: str
    suggested_fix: str  # replacement wording; `___` is a blank that only the author can fill
    span: Span | None = None  # not part of the JSON


class Review(NamedTuple):
    plan_file: str
    review_summary: str
    alignment_score: Level
    risk_level: Level
    issues: tuple[Issue, ...]

    @property
    def blocks(self) -> bool:
        return any(issue.severity == "must_fix" for issue in self.issues)

    def data(self) -> dict[str, Any]:
        """What `SCHEMA` describes."""
        issues = [{key: getattr(issue, key) for key in _ISSUE} for issue in self.issues]
        return {**self._asdict(), "issues": issues}


def quoting(text: str, why: str) -> str:
    """A description: the offending text exactly, then what is wrong with it."""
    return f'"{text}" {why}'


def _text(description: str, choices: tuple[str, ...] = ()) -> dict[str, Any]:
    return {"type": "string", "description": description} | (
        {"enum": list(choices)} if choices else {}
    )


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


_ISSUE = {
    "severity": _text("A must_fix keeps the contract from locking.", SEVERITIES),
    "category": _text("The kind of fault.", CATEGORIES),
    "title": _text("The fault in one line."),
    "description": _text("The offending text, exactly and in double quotes, then what is wrong."),
    "suggested_fix": _text("Replacement wording, with ___ where only the author knows the value."),
}
# Only the keywords that both Claude Code and Codex accept: no $schema, no optional key.
SCHEMA = _closed(
    {
        "plan_file": _text("The path of the reviewed file, as it was given."),
        "review_summary": _text("One or two sentences."),
        "alignment_score": _text("How well the tasks and criteria serve the goal.", LEVELS),
        "risk_level": _text("How likely weak work is to pass.", LEVELS),
        "issues": {"type": "array", "items": _closed(_ISSUE)},
    }
)
