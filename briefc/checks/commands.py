import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem, Severity
from briefc.text import Text, fold

_WHOLE_PLACEHOLDER = (
    r"(?is)(?:#\s*)?(?:todo|tbd|tbc|fixme|xxx+|needs clarification|placeholder)(?![\w./-]).*"
    r"|replace-with.*|<[^<>]+>|\[[^\[\] ][^\[\]]*\]|\{\{[^{}]*\}\}|\.\.\.|…|\?+|n/a|none"
    r"|(?:your[ _-])?(?:test[ _-]|verify[ _-])?command(?:[ _-]here)?"
)
_PART_PLACEHOLDER = r"(?<![<\w])<[A-Za-z][\w./ -]{0,60}(?<! )>|\breplace-with\b|(?<!\S)TBD$"
_SUCCEEDS = r"(?s)(?:(?:/usr)?/bin/)?(?:true|:|echo|printf|sleep|pwd|exit\s+0)(?:\s.*)?"


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    for command in (*brief.verify, *(each for task in brief.tasks for each in task.verify)):
        if problem := _placeholder(command) or _cannot_fail(command):
            yield problem


def _placeholder(command: Text) -> Problem | None:
    whole = re.fullmatch(_WHOLE_PLACEHOLDER, fold(command))
    found = whole or re.search(_PART_PLACEHOLDER, _unquoted(command))
    if not found:
        return None
    return Problem(
        "placeholder-command",
        "error" if whole else "warning",
        command.span(*found.span()),
        f"The verify command {'is' if whole else 'holds'} a placeholder",
        "Write the command exactly as it is to be run.",
        subject=command,
    )


def _cannot_fail(command: Text) -> Problem | None:
    shell = re.fullmatch(r"(?s)(?:ba|z)?sh -c ([\"'])(.*)\1", fold(command))
    line = re.sub(
        r"(?m)(?<!\S)#.*|(?<=&&|\|\|)\s*\\?\n|\\\n", " ", _unquoted(shell[2] if shell else command)
    )
    # Any of these can end the shell early, or make its status more than the last command's.
    if re.search(
        r"(?m)<<|(?:^|[;&|({])[ \t]*(?:set -|(?:exit(?!\s+0\b)|exec|fi|done|esac)\b)", line
    ):
        return None
    statements = [part for part in re.split(r"[;\n]", line) if part.strip(" \t(){}")]
    if not statements or not _succeeds(statements[-1]):
        return None
    # A real command whose result is printed can still be read by whoever runs it.
    last = re.split(r"&&|\|\|?", statements[-1])[-1]
    is_trivial = all(map(_is_trivial, re.split(r"&&|\|\|?|[;\n]", ";".join(statements))))
    severity: Severity = "warning" if re.search("echo|printf", last) and not is_trivial else "error"
    return Problem(
        "command-cannot-fail",
        severity,
        command.span(),
        "The verify command exits 0 whatever the state of the work",
        "Use a command that exits non-zero when the work is wrong, and let its status through.",
        subject=command,
    )


def _succeeds(statement: str) -> bool:
    """Whether a list such as `a && b || c` always exits 0. A pipeline ends as its last part."""
    first, *rest = re.split(r"(&&|\|\|)", statement)
    always = _is_trivial(first.split("|")[-1])
    for operator, pipeline in zip(rest[::2], rest[1::2], strict=True):
        succeeds = _is_trivial(pipeline.split("|")[-1])
        always = (always and succeeds) if operator == "&&" else (always or succeeds)
    return always


def _is_trivial(command: str) -> bool:
    return bool(re.fullmatch(_SUCCEEDS, command.strip(" \t(){}")))


def _unquoted(command: str) -> str:
    """The command with quotations and what is in brackets overwritten, at the same offsets."""
    inner = r"""'[^']*'|"(?:\\.|[^"\\]){0,5000}"|\$\([^()]*\)|(?<=[^\s])\([^()]*\)|\\[^\n]"""
    return re.sub(inner, lambda found: "x" * len(found[0]), fold(command))
