"""The names people give to the parts of a brief, in headings and in `Label:` lines."""

import re

_NAMES = {
    "criteria": (
        "acceptance criteria|acceptance criterion|acceptance|acceptance tests|acceptance checks|"
        "acceptance checklist|acceptance conditions|acceptance scenarios|criteria|ac|acs|"
        "success criteria|criteria for success|criteria for acceptance|success conditions|"
        "success metrics|completion criteria|done criteria|exit criteria|pass criteria|"
        "pass fail criteria|verification criteria|validation criteria|definition of done|dod|"
        "done when|done means|it s done when|it is done when|we re done when|this is done when|"
        "complete when|what done looks like|what done means|success looks like|"
        "what success looks like|conditions of satisfaction|acceptence criteria|"
        "acceptance critera|acceptance criterias|akzeptanzkriterien|critères d acceptation|"
        "criterios de aceptación|critérios de aceitação|验收标准|受け入れ条件|受け入れ基準|"
        "критерии приемки|критерии приёмки"
    ),
    # Criteria only in a document that states a goal and has nothing better.
    "checks": "requirements|checks|checklist|must haves|must have|outcomes|done",
    "goal": "goal|objective|the goal|goal condition|end state|aim",
    "summary": (
        "summary|overview|description|story|user story|purpose|problem|problem statement|"
        "introduction|goals|objectives|why|tl dr"
    ),
    "tasks": (
        "tasks|task list|implementation tasks|progress tracking|progress|steps|plan|subtasks|"
        "implementation plan|implementation steps|tasks subtasks|work items|to do|to dos|todos"
    ),
    "oracle": "oracle",
    "misfire": "misfire|misfires",
    "constraints": "constraints|constraint",
    "assumed": "assumed|assumptions",
    "reference": "reference",
    "out_of_scope": "out of scope|non goals|not in scope",
    "log": "round log|rounds log|judge log",
    "record": ("verification record|verification evidence|verification|not verified|changed files"),
    "other": "notes|note|context|background|references|open questions|risks|links",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split("|")}
_DECORATION = re.compile(r"^[\W_]*\d+(?:\.\d+)*\b|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_WORD = re.compile(r"[^\W_]+")


def plain_name(title: str) -> str:
    """A title in lower case, without its number, brackets, markup or emoji."""
    return " ".join(_WORD.findall(_DECORATION.sub("", title).casefold()))


def role_of(title: str, *, heading: bool = False) -> str | None:
    name = plain_name(title)
    if heading and name not in _ROLES:
        if name == "todo":
            return "tasks"
        if re.match(r"round \d", name):
            return "log"
        if re.search(r"^(?:acceptance|success) criteria\b|acceptance criteria$", name):
            return "criteria"
    return _ROLES.get(name)
