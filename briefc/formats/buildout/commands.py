"""The commands in a Verification Record, and the result that is claimed for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefc.formats.buildout.results import BAD_EXIT, Result, result_of
from briefc.formats.buildout.statements import Statement
from briefc.text import CODE_SPAN, Span, fold

_PROGRAMS = (
    r"(?:npm|pnpm|yarn|npx|bunx?|deno|node|python[\d.]*|uvx?|poetry|pip|cargo|go|just|cmake"
    r"|mvnw?|gradlew?|dotnet|swift|mix|bundle|rake|composer|php|git|curl|docker|terraform|forge"
    r"|ruff|bash|sh|briefc|pre-commit|playwright) "
    r"|(?:\w*test|tox|nox|mypy|pyright|tsc|\w+lint|flake8|jest|rspec|phpunit|make|true|false)"
    r"(?: |$)"
)
_COMMAND = (
    rf"(?:! )?(?:\w+=\S* )*(?:{_PROGRAMS}"
    r"|\.{{0,2}}/\S+ -|\./\S|[a-z][\w./-]* (?:\S+ )*-+\w)"
)
_NARRATIVE = r"\b(?:live|runtime|browser|visual|review\w*|docs?|documentation|tdd|red|mutation)\b"
_SEPARATOR = r"\s*(?:[—–:|→]|-+>?(?=\s)|=>)"


class Command(NamedTuple):
    text: str
    result: Result
    span: Span  # the command with its result
    runnable: bool  # a shell command, not the name of a check
    listed: bool  # an entry of `Commands:`
    introduced: bool = False  # followed by a dash or colon, as a result would be


def commands_in(statement: Statement) -> Iterator[Command]:
    in_list = statement.label.startswith(("command", "pass", "fail"))
    commands = list(_quoted(statement, in_list))[::-1]
    if re.search(_NARRATIVE, statement.label):
        # Here a command may well be meant to fail, or be a server: only a plain result counts.
        plain = rf"(?i)`{_SEPARATOR}\W*(?:pass|fail|exit 0)"
        commands = [c for c in commands if re.search(plain, c.span.written)]
    elif not commands and (named := _named_check(statement, in_list)):
        commands = [named]
    yield from commands
    yield from _fenced(statement)


def _quoted(statement: Statement, in_list: bool) -> Iterator[Command]:
    """The commands in backticks, last first."""
    text, plain = statement.text, fold(statement.text)
    spans = [
        found
        for n, found in enumerate(re.finditer(CODE_SPAN, plain))
        if _is_command(found, opens=n == 0, in_list=in_list)
    ]
    ends = [*(found.start() for found in spans[1:]), len(plain)]
    result: Result = "prose"
    for found, end in reversed(list(zip(spans, ends, strict=False))):
        command = text[found.start() : found.end()].strip("`").strip().removeprefix("$ ")
        command = command.replace("\\|", "|") if plain.startswith("|") else command
        tail, first = plain[found.end() : end], found is spans[0]
        opens = first and statement.value.lstrip("*_").startswith(found[0])
        listed, introduced = opens and in_list, bool(re.match(_SEPARATOR, tail))
        if first and re.fullmatch(r"(?i)\W*(?:pass|fail|[✅❌])\W*", plain[: found.start()]):
            result = result_of(plain[: found.start()] + tail)
        elif end == len(plain) and not tail.strip(" :—–-"):
            result = result_of(statement.nested)
        # In "`a`, `b` and `c` passed", the result is that of all three.
        elif end == len(plain) or not re.fullmatch(r"[\s,+&]*(?:(?:and|then)\s+)?", tail):
            result = result_of(tail, strict=listed or introduced)
        if result == "pass" and _hides_exit(command, tail):
            result = "softened"
        if result != "prose" or listed or introduced or (opens and not statement.label):
            span = text.span(found.start(), found.end() + len(tail.rstrip("| ")))
            yield Command(command, result, span, True, listed, introduced)


def _hides_exit(command: str, result: str) -> bool:
    """Whether a pass stands on an exit code that was not 0, or that was thrown away."""
    # A search passes by finding nothing, and a check of bad input by being refused.
    if re.search(r"\b(?:[ef]?grep|rg|diff)\b", command):
        return False
    if re.match(rf"\W*pass\w*\W+{BAD_EXIT}", result):
        return not re.search(r"\bas (?:expected|intended|designed)\b", result)
    return bool(re.search(r"(?:\|\||;) ?(?:true|exit 0)$", command))


def _is_command(code: re.Match[str], *, opens: bool, in_list: bool) -> bool:
    content = code[0].strip("`").strip().removeprefix("$ ")
    before = code.string[max(0, code.start() - 12) : code.start()]
    if opens and not before.strip("*_| ") and in_list:
        return True
    after = code.string[code.end() : code.end() + 30]
    has_result = re.match(rf"(?i){_SEPARATOR}\W*(?:pass|fail|exit)", after)
    is_file = re.fullmatch(r"[\w/-][\w./-]*\.(?!sh$)\w+", content)
    if has_result and not is_file and re.match(r"[a-z.!/]|\w+=", content):
        return True
    # What is quoted inside a result, as in "pass (but for `flaky_test`)", belongs to that result.
    nearby = code.string[max(0, code.start() - 200) : code.start()]
    return nearby.rfind("(") <= nearby.rfind(")") and bool(re.match(_COMMAND, content[:300]))


def _named_check(statement: Statement, in_list: bool) -> Command | None:
    """A result with no command in backticks, as in "pytest -q — fail" or "Suite: one flake"."""
    name, *rest = re.split(r"\s(?:[—–|→]|--?)\s|:\s", fold(statement.text).strip("| "), maxsplit=1)
    runnable = bool(rest and re.match(_COMMAND, name[:300]))
    result = result_of(rest[0], strict=in_list) if rest else "prose"
    if result == "prose" and result_of(statement.value, strict=False) == "softened":
        result = "softened"
    checks = (
        r"(?i)\b(?:tests?|suite|lint\w*|types?|typecheck|build|regression|checks?|flake|green)\b"
    )
    if in_list and not rest and re.match(_COMMAND, name[:300]) and result == "prose":
        result = result_of(statement.value)
    is_check = in_list or runnable or re.search(checks, name if rest else statement.value)
    if is_check and (
        result in ("fail", "softened") or (runnable and (in_list or result == "pass"))
    ):
        return Command(name.strip("*_ "), result, statement.text.span(), runnable, in_list)
    return None


def _fenced(statement: Statement) -> Iterator[Command]:
    """Commands in a code block take their result from a comment, else from the text above."""
    above = result_of(statement.value, strict=False) if statement.fenced else "prose"
    continued = False
    for line in statement.fenced:
        is_part, continued = continued or line.endswith("\\"), line.endswith("\\")
        command, *note = re.split(r"\s(?:#|—|→)\s", line.removeprefix("$ "), maxsplit=1)
        result = result_of(note[0]) if note else above
        if result != "prose" and (line.startswith("$ ") or re.match(_COMMAND, command[:300])):
            yield Command(command.strip(), result, line.span(), not is_part, False)
