"""The layers of verification that criteria do not cover, and where a record stands on each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from briefc.formats.buildout.record import KINDS, Record, kinds_of
from briefc.formats.buildout.results import NOT_DONE, result_of
from briefc.formats.buildout.statements import Statement
from briefc.text import Span, gist, prose

State = Literal["evidenced", "disclosed", "missing", "not needed"]


class Layer(NamedTuple):
    name: str
    example: str  # a line of the record that would evidence it
    names: str  # what people call it, in a label or a sentence
    also: str = ""  # looser words, which count only in a label or under Not Verified
    kinds: frozenset[str] = frozenset()  # of the commands that evidence it
    has_bullet: bool = True  # Pilot's record gives it a bullet of its own


class Standing(NamedTuple):
    name: str
    state: State
    span: Span | None = None  # the evidence, the disclosure, or what falls short
    layer: Layer | None = None


LAYERS = (
    Layer(
        "Suite",
        "- `pytest` — pass (212 passed)",
        rf"(?<!browser )(?<!e2e )(?<!smoke )(?:{KINDS['suite']})",
        kinds=frozenset({"suite"}),
        has_bullet=False,
    ),
    Layer(
        "Types, lint, build",
        "- `mypy src` — pass",
        rf"{KINDS['types']}|\w*lint\w*|(?<!pre-)(?:{KINDS['build']})(?![ -]review)",
        kinds=frozenset({"types", "lint", "build"}),
        has_bullet=False,
    ),
    Layer(
        "Runs at all",
        "- Live target: what was started, and the real input it handled",
        r"runs? at all|live|runtime|started|launched|smoke|main path|real input|localhost"
        r"|127\.0\.0\.1|browser (?:oracle|verification|walk\w*)",
        r"runs|start\w*|launch\w*|deploy\w*|execut\w+|server|library|nothing to run|entry point",
    ),
    Layer(
        "User-facing paths",
        "- Browser: the paths that were walked through, and where",
        r"browsers?|user[ -](?:facing|paths?|flows?|interface)|walk(?:ed|s)?[ -]?through"
        r"|(?<!/)e2e|playwright|cypress|selenium|chrom(?:e|ium)|firefox|safari|screenshots?"
        r"|click(?:ed|ing)|viewports?",
        r"g?ui|end[ -]to[ -]end|visual\w*|front-?end|screens?",
        has_bullet=False,
    ),
    Layer(
        "Code review",
        "- Reviewers: who reviewed the change, and that the findings are closed",
        r"(?<!regression )(?<!build )(?<!build-)(?<!criteria )review(?:s|ed|ers?)?",
    ),
    Layer(
        "Docs",
        "- Docs: the files updated, or no doc impact",
        r"docs?|documentation|readme|changelog",
    ),
    Layer(
        "Regression",
        "- Regression: suite, types and build again after the last fix — pass",
        r"regressions?|re-?r[au]n|after the (?:last|final) (?:\w+ )?(?:fix|edit|change)\w*",
    ),
)
_LIVE = ("Runs at all", "User-facing paths")
_BULLETS = {"profile", "live target", "commands", "reviewers", "docs", "regression"}
_REQUEST = r"\b(?:curl|wget|GET|POST)\b"  # These walk through no screen.
_ABSENT = (
    r"\b(?:no|without) (?:\w+ )?(?:browser|review(?:er)?|live|regression (?:run|check))\b"
    r"(?! (?:finding|error|issue|comment|found|console))"
    r"|\b(?:was|were|is|are)(?: not|n't) (?:re-?)?(?:run|done|performed|exercised|started|reviewed)"
)
_OPEN_FINDINGS = (
    r"(?<!none of the )\b(?:[1-9]\d*|one|two|three|some) "
    r"(?:(?!no\b|0\b|clos|fix|suggest|nit|optional)[\w-]+ ){0,4}"
    r"(?:open|outstanding|(?:un|not )(?:resolved|addressed|fixed))\b"
    r"(?! (?:redirect|question)|.{0,200}\b(?:all|both) (?:fixed|closed))"
)
_NOTHING_SINCE = r"\b(?:no (?:\w+ )?(?:fix|change|edit)|nothing (?:was )?(?:fixed|changed))"
_WRAPPER = r"\b(?:make|just|task|run|pnpm|yarn) (?:check|ci|all)$|\b(?:tox|nox)\b|\.sh\b"
_NO_REASON = (
    r"\b(?:not?|n/?a|none|was|were|is|are|the|and|or|a|at|all|run|done|skipped|verified|checked"
    r"|performed|code|paths?|full|tbd|todo)\b|\W"
)


def standings(record: Record) -> Iterator[Standing]:
    evidence = [(statement, _named_in(statement.label)) for statement in record.evidence]
    for layer in LAYERS:
        standing = _by_commands(layer, record) or _by_statements(layer, evidence, record)
        if layer.name == "User-facing paths" and standing.state == "missing" and not standing.span:
            standing = _by_live_target(layer, record) or standing
        if record.is_prose and layer.name != "Docs" and standing.state != "evidenced":
            standing = Standing(layer.name, "not needed")
        yield standing._replace(layer=layer)


def is_gap_certain(standing: Standing, record: Record) -> bool:
    """Layers are told by their words, so a gap is certain only in a record of Pilot's shape."""
    labels = {statement.label for statement in record.evidence} & _BULLETS
    if not (layer := standing.layer) or not (len(labels) > 3 or {"profile", "commands"} <= labels):
        return False
    if layer.has_bullet and not standing.span:
        return True
    # An entry that names no layer may be this one's disclosure, and an unknown command its check.
    if any(_gives_reason(entry) and not _named_in(entry.whole) for entry in record.disclosures):
        return False
    if layer.kinds:
        passing = (command for command in record.commands if command.result == "pass")
        return all(kinds_of(own) and not re.search(_WRAPPER, own.text) for own in passing)
    # The bullet is there, so it has to say plainly and only that nothing was done.
    value = gist(standing.span.written).partition(":")[2].strip() if standing.span else ""
    if layer.name == "Regression" and value == "none":  # It may answer "any regressions?".
        return False
    is_blank = re.fullmatch(r"\W*|<.*>", value) or (re.match(NOT_DONE, value) and ";" not in value)
    return layer.has_bullet and bool(is_blank)


def _by_live_target(layer: Layer, record: Record) -> Standing | None:
    """Pilot's record has no bullet for a Full run's walk-through, only for its target."""
    bullets = {statement.label: statement for statement in reversed(record.evidence)}
    target, profile = bullets.get("live target"), bullets.get("profile")
    if not target or not profile or not _shows(target, layer, record):
        return None
    if gist(profile.value).startswith("full") and not re.search(_REQUEST, target.whole):
        return Standing(layer.name, "evidenced", target.text.span())
    return None


def _by_commands(layer: Layer, record: Record) -> Standing | None:
    own = [c for c in record.commands if layer.kinds & kinds_of(c)] if layer.kinds else []
    failing = [command for command in own if command.result in ("fail", "softened")]
    for command in failing:
        if command.result == "softened" or not record.disclosure_of(command):
            return Standing(layer.name, "missing", command.span)
    if failing and (disclosure := record.disclosure_of(failing[0])):
        return Standing(layer.name, "disclosed", disclosure.text.span())
    passing = next((command for command in own if command.result == "pass"), None)
    return Standing(layer.name, "evidenced", passing.span) if passing else None


def _by_statements(
    layer: Layer, evidence: list[tuple[Statement, tuple[Layer, ...]]], record: Record
) -> Standing:
    about = [statement for statement, named in evidence if layer in named]
    # A labelled line is about its own layer alone, but one visit can both start and walk a site.
    is_live = layer.name in _LIVE
    about += [
        statement
        for statement, named in evidence
        if (not named or (is_live and named[0].name in _LIVE))
        and statement.label != "profile"
        and _mentions(layer.names, statement.value if is_live else prose(statement.value))
    ]
    if shown := next((own for own in about if _shows(own, layer, record)), None):
        return Standing(layer.name, "evidenced", shown.text.span())
    for statement in record.disclosures:
        named = _named_in(statement.label)
        if not named or (is_live and named[0].name in _LIVE):
            named += _named_in(statement.text)
        if layer in named and _gives_reason(statement):
            return Standing(layer.name, "disclosed", statement.text.span())
    return Standing(layer.name, "missing", about[0].text.span() if about else None)


def _shows(statement: Statement, layer: Layer, record: Record) -> bool:
    value = gist(statement.value or statement.nested)
    if not re.search(r"\w", value) or re.fullmatch(r"<.*>", value):
        return False
    if layer.name == "Docs":  # "None" and "not affected" are answers here.
        put_off = r"tbd|todo|pending|skipped|deferred|will|to be|not (?:yet|done|checked|updated$)"
        return not re.match(rf"(?:{put_off})\b(?![.-]\w)", value)
    if layer.name == "Regression" and re.match(NOT_DONE, value):
        # With no fix since, the run above is the last; and "none" may answer "any regressions?".
        return bool(re.search(rf"{_NOTHING_SINCE}|^none\b.*\b(?:pass|green)", value))
    named = re.split(r"\s(?:[—–]|--?)\s", value, maxsplit=1)
    if any(re.match(NOT_DONE, part) for part in named) or re.search(
        _ABSENT, value[:80].split(";")[0]
    ):
        return False
    if layer.kinds:
        return result_of(statement.value, strict=False) == "pass"
    if layer.name == "Code review":
        return not re.search(_OPEN_FINDINGS, value)
    if layer.name == "Regression" and record.admissions:
        return True  # It ran. Whether what fails is disclosed is asked of each command.
    return not any(re.match(r"fail(?:ed)?\b", part) for part in named)


def _gives_reason(statement: Statement) -> bool:
    names = "|".join(layer.names for layer in LAYERS)
    return bool(re.sub(rf"\b(?:{names})\b|{_NO_REASON}", "", gist(statement.whole)))


@lru_cache(maxsize=32)  # Each layer asks about the same few statements.
def _named_in(text: str) -> tuple[Layer, ...]:
    return tuple(
        layer
        for layer in LAYERS
        if _mentions(layer.names, text) or (layer.also and _mentions(layer.also, text))
    )


def _mentions(names: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{names})\b", text.lower()))
