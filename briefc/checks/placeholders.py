import re
from collections.abc import Iterator

from briefc.brief import Brief, Criterion
from briefc.checks.context import Context
from briefc.findings import Problem
from briefc.text import Text, prose

_FILL_IN = (
    r"(?:insert|describe|fill in|your|add|replace|enter|specify|placeholder|one[- ]sentence|what)\b"
)
_PLACEHOLDER = re.compile(
    r"(?=[TFX?_\[<.…]|[Llt][OoBb])(?:"  # How any branch starts: most characters go no further.
    r"(?<![\w/.-])(?:TBD|TBC|TODO|FIXME|XXX+)(?![\w/-]|\.\w)|\?{3,}|(?<!\w)_{3,}(?!\w)"
    # A letter where a number belongs, as in "within [X] seconds".
    r"|(?:\[[XN]{1,2}\]|<[XN]{1,2}>|(?<![\w-])XX?)(?= ?(?:%|(?:ms|seconds|minutes|[KMG]B)\b))"
    r"|(?i:^lorem ipsum\W*$|\blorem ipsum dolor\b|^(?:tbd|todo)\W*$"
    r"|\bto be (?:determined|decided|defined)\b"
    rf"|(?<![\w/=:-])(?:<{_FILL_IN}[^<>=]{{0,80}}>|\[{_FILL_IN} [a-z][^\[\]]{{0,80}}\](?![(\[])))"
    r"|^(?:\.\.\.|…|<[^<>]+>|\[[^\[\]]+\])\.?$)"
)
# "No TODO comments remain" is about placeholders; it is not one.
_SUBJECT_BEFORE = re.compile(
    r"(?i)\b(?:no|zero|any|all|every|each|an?|the|its|their|our|new|without|for|remaining)"
    r"(?: [\w,/]+){0,3} $"
)
_SUBJECT_AFTER = re.compile(r"(?i)s\b| (?:comment|marker|list|item|app|column|status|tag|state)")


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    summary = (brief.oracle, brief.misfire, brief.constraints, brief.assumed, brief.reference)
    goal = None if brief.goal and is_placeholder(brief.goal) else brief.goal  # See missing-goal.
    tasks = (text for task in brief.tasks for text in (task.title, task.objective))
    for text in (goal, *summary, *tasks):
        if text:
            yield from _placeholders_in(text, None)
    for criterion in brief.criteria:
        yield from _placeholders_in(criterion.claim, criterion)


def is_placeholder(text: str) -> bool:
    """Whether nothing but a placeholder was written."""
    return bool(_PLACEHOLDER.fullmatch(prose(text).strip("*_ ").removesuffix(".") or "..."))


def _placeholders_in(text: Text, criterion: Criterion | None) -> Iterator[Problem]:
    masked = prose(text)
    marks = tuple(
        text.span(*found.span())
        for found in _PLACEHOLDER.finditer(masked)
        if not _is_subject_matter(found)
    )
    if marks:
        yield Problem(
            "placeholder",
            "warning",
            marks[0],
            f"The placeholder `{' '.join(marks[0].written.split())}` was left in",
            "Write the real value. If it is a guess, record that under `**Assumed:**`.",
            criterion,
            marks,
        )


def _is_subject_matter(found: re.Match[str]) -> bool:
    if found[0] not in ("TODO", "FIXME", "XXX", "TBD"):
        return False
    before = found.string[max(0, found.start() - 40) : found.start()]
    if found[0] == "TBD":  # "The limit is TBD" is the common case.
        return bool(re.search(r"(?i)\b(?:no|zero|without) (?:\w+(?:,| or|, or) )*$", before))
    return bool(_SUBJECT_BEFORE.search(before) or _SUBJECT_AFTER.match(found.string, found.end()))
