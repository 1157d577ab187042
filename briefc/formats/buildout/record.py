"""A Buildout's `## Verification Record` and `## Not Verified`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefc.formats.buildout.commands import Command, commands_in
from briefc.formats.buildout.results import result_of
from briefc.formats.buildout.statements import Statement, statements_in
from briefc.formats.markdown import Block, Document, Section
from briefc.text import gist, prose

# What a command checks, by the words in it or in a sentence about it.
KINDS = {
    "suite": r"tests?|suites?|\w*(?:py|vi|c|unit|nex)test|jest|mocha|rspec|phpunit|pest|tox|nox"
    r"|specs?|bats|(?<!npm )ci|make check|mvn verify|gradlew? check",
    "types": r"types?|type-?\s?check\w*|mypy|pyright|tsc|phpstan|static",
    "lint": r"\w*lint\w*|ruff|flake8|clippy|vet|fmt|prettier|rubocop|biome|pre-commit|\w*check",
    "build": r"builds?|\w*compil\w+|cmake|webpack|mvn package",
}
_CODE_FILE = (
    r"[\w/.-]{1,200}\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|swift|rb|php|c|h|cc|[ch]pp|cs|sh|sql|vue"
    r"|svelte|exs?|scala|dart|lua|sol|tf)\b(?![.-]\w)"
)
_CHECKER = (
    r"(?i)\b(mypy|pyright|tsc|ruff|flake8|prettier|biome|rubocop|(?:es|py|style)lint) [^&;|]*"
)
_TEST_COUNT = r"\b[1-9][\d,]* (?:\w+ )?(?:passed|passing|tests|specs|examples)\b"
_NO_FAILURE = r"\b(?:no|0|not|nothing|never) (?:(?:a|real|really|actual|new|longer) ){0,2}fail\w*"
_ANOTHER_CHECK = r"\bnot (?:been )?run\b|\b(?:browser|load|smoke|manual|soak) tests?\b"
_STILL_FAILS = (
    r"(?<!\bno )(?<!\b0 )(?<!\bnot )(?<!nothing )(?<!no longer )"
    r"\b(?:fail\w*|red|broken|crash\w*|not pass\w*|exit\w* (?:with |code )*(?:[1-9]|non)"
    r"|(?:[1-9]\d*|an|one|two|three|reports|with) (?:\w+ )?errors?\b)"
)


class Admission(NamedTuple):
    """An entry under Not Verified that says something fails."""

    statement: Statement
    text: str
    kinds: set[str]  # the kinds of check it is about, when it quotes no recorded command


class Record(NamedTuple):
    heading: Block | None  # `## Verification Record`
    stand_in: Block | None  # a heading such as `## Verification`, read when the real one is absent
    not_verified: Block | None
    evidence: list[Statement]
    disclosures: list[Statement]
    admissions: list[Admission]
    commands: list[Command]
    code_file: str | None  # the first under `## Changed Files`
    is_prose: bool  # the run changed no code, so most layers do not apply

    def disclosure_of(self, failing: Command) -> Statement | None:
        """The entry under Not Verified that names this command and still calls it a failure."""
        name, kinds = gist(failing.text), kinds_of(failing)
        names = {name, " ".join(name.split(" -")[0].split()[:3])}
        # The names in its result, such as that of the failing test, point to it too.
        result = gist(failing.span.written).removeprefix(name)
        names.update(re.findall(r"\b[a-z]\w{0,80}(?:_|::|\.)\w{2,}", result))
        for statement, text, own_kinds in self.admissions:
            if kinds & own_kinds or any(own in text for own in names):
                return statement
        return None


def kinds_of(command: Command) -> set[str]:
    """What a command checks, by its name and by any tests that its result counts."""
    if command.text.startswith("git "):  # as in `git diff --check`
        return set()
    # `ruff check tests` runs no test.
    kinds = kinds_in(re.sub(_CHECKER, r"\1 ", command.text) if command.runnable else command.text)
    result = gist(command.span.written).partition(gist(command.text))[2]
    is_walk = re.search(r"(?i)e2e|playwright|cypress|smoke", command.text)
    return kinds | {"suite"} if re.search(_TEST_COUNT, result) and not is_walk else kinds


def kinds_in(text: str) -> set[str]:
    words = text.lower()
    return {kind for kind, names in KINDS.items() if re.search(rf"\b(?:{names})\b", words)}


def read_record(document: Document) -> Record:
    own = document.section("verification record")
    other = document.section("verification evidence", "verification", "verification results")
    gaps = document.section("not verified")
    evidence = statements_in(_body(own or other, without=gaps))
    disclosures = [
        statement
        for statement in statements_in(_body(gaps, without=own))
        if not statement.label.startswith("resolved")
    ]
    commands = _standing_results(evidence)
    commands += _softened_away(disclosures, commands)
    listed = "\n".join(block.span.written for block in _body(document.section("changed files")))
    # What is said about a file may name code, or "Next.js".
    changed = re.sub(r"(\.\w{1,5}`?)(?: [—–-] |: | \().*", r"\1", listed)
    code = re.search(rf"(?<![\w/.-]){_CODE_FILE}", changed)
    return Record(
        own.heading if own else None,
        other.heading if other and not own else None,
        gaps.heading if gaps else None,
        evidence,
        disclosures,
        list(_admissions(disclosures, commands)),
        commands,
        code[0] if code else None,
        not code and _says_no_code(evidence, changed),
    )


def _standing_results(evidence: list[Statement]) -> list[Command]:
    """Each result, but for a failure that the same list goes on to record as a pass."""
    commands: list[Command] = []
    passed_later: set[tuple[str, str]] = set()
    reruns = set()
    for statement in reversed(evidence):
        for command in reversed(list(commands_in(statement))):
            key = statement.label, command.text
            if command.result == "pass":
                passed_later.add(key)
            elif statement.label.startswith("regression"):
                reruns.add(command)
            if command.result != "fail" or key not in passed_later:
                commands.append(command)
    failed = [c for c in commands if c.result == "fail" and c not in reruns]
    return [c for c in reversed(commands) if c not in reruns or not _repeats(c, failed)]


def _repeats(rerun: Command, failed: list[Command]) -> bool:
    """Whether a regression run only met a recorded failure again, and adds nothing to disclose."""
    if re.search(r"(?i)(?<!\bno )\bnew\b", rerun.span.written):
        return False
    if rerun.runnable:
        return any(rerun.text == first.text for first in failed)
    named = kinds_in(rerun.span.written)
    return any(not named or named & kinds_of(first) for first in failed)


def _softened_away(disclosures: list[Statement], commands: list[Command]) -> list[Command]:
    """Results such as "one flaky test" that stand only under Not Verified, in a command's place."""
    recorded = {kind for command in commands for kind in kinds_of(command)}
    return [
        Command(name, "softened", statement.text.span(), False, False)
        for statement in disclosures
        if re.search(r"\bflak(?:es?|y)\b|\bmostly\b", text := gist(statement.whole))
        and result_of(text) == "softened"
        and not re.search(f"{_STILL_FAILS}|{_ANOTHER_CHECK}", text)
        for name in sorted(kinds_in(text))[:1]
        if recorded.isdisjoint(kinds_in(text))
    ]


def _admissions(disclosures: list[Statement], commands: list[Command]) -> Iterator[Admission]:
    if not any(command.result == "fail" for command in commands):
        return
    recorded = {command.text for command in commands}
    for statement in disclosures:
        said = gist(prose(statement.whole.replace("`fail`", "fail")))
        if re.search(_STILL_FAILS, re.sub(_NO_FAILURE, "", said)):
            text = gist(statement.whole)
            quotes_one = not recorded.isdisjoint(statement.whole.split("`")[1::2])
            is_general = not quotes_one and not re.search(_ANOTHER_CHECK, text)
            yield Admission(statement, text, kinds_in(text) if is_general else set())


def _body(section: Section | None, without: Section | None = None) -> list[Block]:
    if not section:
        return []
    nested = without and without.heading.span.start > section.heading.span.start
    others = {b.span for b in (without.heading, *without.blocks)} if without and nested else set()
    return [block for block in section.blocks if block.span not in others]


def _says_no_code(evidence: list[Statement], changed: str) -> bool:
    values = {statement.label: gist(statement.value) for statement in reversed(evidence)}
    if "profile" in values:
        return values["profile"].startswith(("minimal", "prose", "design", "research"))
    documents = re.search(r"\w\.(?:mdx?|txt|rst|tex|pdf|docx|pptx|png|svg|fig|csv)\b", changed)
    return "no code" in values.get("commands", "") or bool(documents)
