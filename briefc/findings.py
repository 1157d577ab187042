"""What a check reports (`Problem`), and the plain data that users get (`Finding`, `Report`)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from briefc.cache import digest
from briefc.text import Span, gist

if TYPE_CHECKING:
    from briefc.brief import Criterion

Severity = Literal["info", "warning", "error"]
SEVERITIES: tuple[Severity, ...] = ("info", "warning", "error")
_EXCERPT_LINES = 12


class Edit(NamedTuple):
    span: Span
    replacement: str


class Problem(NamedTuple):
    rule: str
    severity: Severity
    span: Span
    message: str
    help: str
    criterion: "Criterion | None" = None
    marks: tuple[Span, ...] = ()  # the words to underline, when not all of `span`
    edits: tuple[Edit, ...] = ()  # a fix that keeps the meaning
    # What makes it the same fault in another version of the file. By default the criterion's
    # text, else the message; set it when the message holds a count that honest work changes.
    subject: str | None = None
    echoes: str | None = None  # the rule that reports the same cause on this criterion


class Region(NamedTuple):
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, span: Span) -> "Region":
        return cls(*span.source.position(span.start), *span.source.position(span.end))


class Finding(NamedTuple):
    """Lines and columns count from 1, in characters; `end_column` is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    criterion: str | None
    message: str
    help: str
    marks: tuple[Region, ...]
    excerpt: tuple[tuple[int, str], ...]  # the marked source lines, by number
    fingerprint: str  # unchanged by moving, renumbering or ticking
    fixable: bool
    echoes: str | None

    @classmethod
    def of(cls, problem: Problem) -> "Finding":
        source, criterion = problem.span.source, problem.criterion
        marks = tuple(Region.of(span) for span in problem.marks or [problem.span])
        lines = sorted({n for mark in marks for n in range(mark.line, mark.end_line + 1)})
        subject = problem.subject
        if subject is None:
            subject = criterion.text if criterion else problem.message
        return cls(
            source.path,
            *Region.of(problem.span),
            problem.rule,
            problem.severity,
            criterion.id if criterion else None,
            problem.message,
            problem.help,
            marks,
            tuple((number, source.line(number).written) for number in lines[:_EXCERPT_LINES]),
            digest(problem.rule, gist(subject))[:16],
            bool(problem.edits),
            problem.echoes,
        )

    @classmethod
    def restored(cls, row: Sequence[Any]) -> "Finding":
        """A finding from the list that JSON made of it."""
        finding = cls(*row)
        return finding._replace(
            marks=tuple(Region(*mark) for mark in finding.marks),
            excerpt=tuple((number, line) for number, line in finding.excerpt),
        )


class CheckedFile(NamedTuple):
    path: str
    format: str
    criteria: int
    tasks: int


class Failure(NamedTuple):
    path: str
    cause: str


class Report(NamedTuple):
    files: tuple[CheckedFile, ...] = ()
    findings: tuple[Finding, ...] = ()
    skipped: tuple[str, ...] = ()  # found in a folder, but no brief
    failures: tuple[Failure, ...] = ()  # could not be checked

    def at_least(self, level: Severity) -> list[Finding]:
        floor = SEVERITIES.index(level)
        return [found for found in self.findings if SEVERITIES.index(found.severity) >= floor]

    def exit_code(self, fail_on: Severity = "error") -> int:
        return 2 if self.failures else 1 if self.at_least(fail_on) else 0
