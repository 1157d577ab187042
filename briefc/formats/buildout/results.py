"""The commands in a Verification Record, and the result that is claimed for each."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from briefc.formats.buildout.statements import Statement
from briefc.text import CODE_SPAN, Span, fold, prose

# "softened" admits a failure without saying `fail`; "prose" just gives no result.
Result = Literal["pass", "fail", "softened", "prose", "skipped"]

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
_SOME = r"(?:[1-9]\d*|an?|one|two|three|four|five|some|several|few|single|only)"
_EXIT = r"(?:exit(?:s|ed)?|returned)\s*(?:with\s+)?(?:code|status)?[\s:=]*"
_PASSED = (
    rf"\bpass(?:e[sd]|ing)?\b|\b{_EXIT}(?:0|zero)\b|\b(?:ok|green|clean|succe(?:ss\w*|eded))\b"
    r"|\b(?:no|0|zero) (?:\w+ )?(?:errors|issues|failures|findings|problems)\b|[✅✓✔]|通过"
)
_FAILED = (
    r"(?:fail(?:s|ed|ing|ure)?|red|error(?:ed)?|crashed|timed out|(?:did ?)?n[o']t pass\w*)\b"
    r"|exit(?:s|ed)?\s*(?:with\s+)?(?:code|status)?[\s:=]*(?:[1-9]|non-?zero)|[❌✗✘]|失败"
)
_FAILURES = r"\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?|errors?)(?= ?[,;.)|]|$| in \d)"
_HEDGE = (
    r"\b(?:mostly|largely|essentially|basically|effectively|almost|nearly|partial(?:ly)?|partly)"
    r"(?: all)? (?:pass|green|ok|fine|clean|work|succe)|\bpass\w*\W{1,3}(?:mostly|partial)"
    r"|\b(?:except|apart from|aside from|other than|all but|but for|save for|modulo|barring"
    r"|ignoring)\b(?![^.;]{0,60}\b(?:warn|skip|deprecat))"
    rf"|\b{_SOME} (?:(?!no\b|0\b|zero\b|with\b|and\b|for\b|that\b|pass)[\w-]{{1,30}} ){{0,3}}"
    r"(?:fail(?:s|ed|ing|ures?)|(?:is|are|still) red)\b"
    r"(?![ -](?:mode|case|path|message|scenario|handling|login|request|payment|closed))"
    r"|(?<!no )\b(?:unrelated|pre-?existing|known|intermittent) (?:\w+ )?(?:fail|error)"
    r"|(?<!no )(?<!not )(?<!\b0 )(?<!zero )(?<!or )\bflak(?:es?|ed|y|iness)\b"
)
_MENDED = (
    r"\b(?:fixed|mended|resolved|expected fail\w*|as expected|before the (?:fix|change))\b"
    r"|\b(?:then|now)\W+(?:\w+ ){0,2}(?:pass|green)|\bpass\w* (?:on|after) (?:a |the )?(?:re|fix)"
)
_STILL = r"\b(?:not|never|be|to)(?: yet)? (?:fixed|mended|resolved)\b"
NOT_DONE = (
    r"(?:n/?a|none|no|skipped|pending|deferred|tbd|todo|unavailable|omitted)\W*(?:$|[(,;:—–-])"
    r"|(?:n/a|skipped|deferred|pending|unavailable)\b|none (?:was|were|available|needed|run)"
    r"|not (?:yet |been )?(?:re-?)?(?:run|done|applicable|needed|required|available|\w+ed)\b"
)
_SEPARATOR = r"\s*(?:[—–:|→]|-+>?(?=\s)|=>)"


class Command(NamedTuple):
    text: str
    result: Result
    span: Span  # the command with its result
    runnable: bool  # a shell command, not the name of a check
    listed: bool  # an entry of `Commands:`
    introduced: bool = False  # followed by a dash or colon, as a result would be


def commands_in(statement: Statement) -> Iterator[Command]:
    text, plain = statement.text, fold(statement.text)
    in_list = statement.label.startswith("command")
    spans = [
        found
        for n, found in enumerate(re.finditer(CODE_SPAN, plain))
        if _is_command(found, opens=n == 0, in_list=in_list)
    ]
    ends = [*(found.start() for found in spans[1:]), len(plain)]
    following: Result = "prose"
    commands = []
    for found, end in reversed(list(zip(spans, ends, strict=False))):
        tail = plain[found.end() : end]
        opens = found is spans[0] and statement.value.lstrip("*_").startswith(found[0])
        listed, introduced = opens and in_list, bool(re.match(_SEPARATOR, tail))
        # In "`a`, `b` and `c` passed", the result is that of all three.
        shares = end < len(plain) and re.fullmatch(r"[\s,+&]*(?:and|then)?\s*", tail)
        following = following if shares else result_of(tail, strict=listed or introduced)
        if following != "prose" or listed or introduced or (opens and not statement.label):
            command = text[found.start() : found.end()].strip("`").strip()
            command = command.replace("\\|", "|") if plain.startswith("|") else command
            span = text.span(found.start(), found.end() + len(tail.rstrip("| ")))
            command = command.removeprefix("$ ")
            commands.append(Command(command, following, span, True, listed, introduced))
    yield from reversed(commands)
    if not commands and (named := _named_check(statement, in_list)):
        yield named
    yield from _fenced(statement)


def result_of(words: str, *, strict: bool = True) -> Result:
    """What the words after a command claim. With `strict` they are known to be its result."""
    text = " ".join(re.sub(r"[*_]|`(?=pass|fail)|(?<=pass|fail)`", "", words.lower()).split())
    text = re.sub(r"^(?:[\s—–:|→=>(,-]|(?:result|status|now|still|also|all|both)\b)+", "", text)
    text = prose(text)
    mended = re.search(_MENDED, text) and not re.search(_STILL, text)
    passed = re.search(_PASSED, text)
    if re.match(_FAILED, text):
        return (
            "pass" if mended and re.search(r"(?:then|now|fixed)\b.{0,80}\bpass", text) else "fail"
        )
    if re.match(NOT_DONE, text):
        return "skipped"
    if not mended:
        if re.search(_FAILURES, text):
            return "softened" if re.match(_PASSED, text) else "fail"
        if re.search(_HEDGE, text) or _short_count(text):
            return "softened" if strict or passed or "fail" in text or "flak" in text else "prose"
    first_clause = re.split(r"[.;] ", text, maxsplit=1)[0]
    hoped = re.search(r"\b(?:not|never|should|would|will|probably|expect\w*) (?:\w+ )?pass", text)
    return "pass" if passed and passed.start() < len(first_clause) and not hoped else "prose"


def _short_count(text: str) -> bool:
    """Whether fewer passed than ran, as in "41/42 pass"."""
    count = re.match(r"(?:pass\w*\W+)?(\d{1,9})(?:/| of )(\d{1,9})(?: tests)?(?: pass|\)|$)", text)
    return bool(count and int(count[1]) < int(count[2]) and "skip" not in text)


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
    checks = r"(?i)\b(?:tests?|suite|lint\w*|types?|typecheck|build|regression|checks?)\b"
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
