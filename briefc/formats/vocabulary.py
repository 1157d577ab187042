"""The names people give to the parts of a brief, in headings and in `Label:` lines."""

import re
from functools import lru_cache

_NAMES = {
    "criteria": (
        "acceptance criteria|acceptance criterion|acceptance|acceptance tests|acceptance checks|"
        "acceptance checklist|acceptance conditions|acceptance scenarios|criteria|ac|acs|a c|"
        "success criteria|criteria for success|criteria for acceptance|success conditions|"
        "completion criteria|done criteria|exit criteria|pass criteria|"
        "pass fail criteria|verification criteria|validation criteria|definition of done|dod|"
        "done when|done means|it s done when|it is done when|we re done when|this is done when|"
        "complete when|what done looks like|what done means|success looks like|"
        "what success looks like|conditions of satisfaction|acceptence criteria|"
        "acceptance critera|acceptance criterias|akzeptanzkriterien|critères d acceptation|"
        "criterios de aceptación|critérios de aceitação|验收标准|受け入れ条件|受け入れ基準|"
        "критерии приемки|критерии приёмки"
    ),
    # Criteria only in a document that states a goal and has nothing better.
    "checks": "requirements|checks|checklist|must haves|must have|outcomes|done|success metrics",
    "goal": "goal|objective|goal condition|end state|aim",
    "summary": (
        "summary|overview|description|story|user story|purpose|problem|problem statement|"
        "introduction|goals|objectives|why|tl dr"
    ),
    "tasks": (
        "tasks|task list|implementation tasks|progress tracking|progress|steps|plan|subtasks|"
        "implementation plan|implementation steps|tasks subtasks|work items|to do|to dos|todos|"
        "things to do"
    ),
    "oracle": "oracle",
    "misfire": "misfire|misfires",
    "constraints": "constraints|constraint",
    "assumed": "assumed|assumptions",
    "reference": "reference",
    "out_of_scope": "out of scope|non goals|not in scope",
    "log": "round log|rounds log|judge log",
    "record": ("verification record|verification evidence|verification|not verified|changed files"),
    "other": (
        "notes|note|technical notes|implementation notes|context|additional context|background|"
        "references|open questions|risks|links|nice to have|nice to haves"
    ),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split("|")}
_CRITERIA_HEADING = (
    r"^(?:acceptance criteria|success criteria|definition of done)\b|acceptance criteria$"
    r"|\b(?:s|is|re|are) done when$|\bknow (?:\w+ ){1,3}done$"
)
_CHECKS_HEADING = (
    r" criteria$|^(?:expected (?:behaviou?r|results?|outcomes?)|how to verify|success)$"
)
_DECORATION = re.compile(r"^[\W_]*\d+(?:\.\d+)*\b|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_WORD = re.compile(r"[^\W_]+")


def plain_name(title: str) -> str:
    """A title in lower case, without its number, brackets, markup or emoji."""
    return " ".join(_WORD.findall(_DECORATION.sub("", title).casefold()))


def role_of(title: str, *, heading: bool = False) -> str | None:
    return _role_of(str(title), heading)


@lru_cache(maxsize=1024)  # The same few titles are asked about many times in every file.
def _role_of(title: str, heading: bool) -> str | None:
    name = re.sub(r"^(?:the|my|our) | (?:is|are)$", "", plain_name(title))
    if heading and name not in _ROLES:
        if name == "todo":
            return "tasks"
        if re.match(r"round \d", name):
            return "log"
        if re.search(_CRITERIA_HEADING, name):
            return "criteria"
        if re.search(_CHECKS_HEADING, name):
            return "checks"
    return _ROLES.get(name)


def role_of_line(line: str) -> str | None:
    """A line such as "Acceptance criteria" or "##Tasks" is a heading to whoever typed it."""
    role = role_of(line) if len(line) < 40 and not line.endswith(".") else None
    if role in ("criteria", "tasks"):
        return role
    is_title = re.fullmatch(r"#*[A-Z][A-Za-z\s-]+", line)
    return role if is_title and role not in ("checks", "log", "record") else None
