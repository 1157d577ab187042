"""Match a team's spaCy token patterns against criteria."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from spacy.matcher import Matcher
from spacy.schemas import (
    TokenPattern,
    TokenPatternNumber,
    TokenPatternString,
    validate_token_pattern,
)

from briefc.config import CustomRule
from briefc.errors import unknown
from briefc.text import CODE_SPAN, fold
from briefc.tokens import english
from briefc.wording.words import read_words

_TRAINED = {
    "POS",
    "TAG",
    "MORPH",
    "LEMMA",
    "DEP",
    "ENT_TYPE",
    "ENT_IOB",
    "ENT_ID",
    "ENT_KB_ID",
    "_",
}

Match = tuple[str, int, int]  # rule, start, end


def pattern_fault(patterns: Sequence[list[dict[str, Any]]]) -> str | None:
    """Why one of the patterns cannot be used, if so."""
    attributes = {name.upper() for name in TokenPattern.model_fields} - _TRAINED
    fields = TokenPatternString.model_fields | TokenPatternNumber.model_fields
    operators = {(field.alias or name).upper() for name, field in fields.items()}
    for pattern in patterns:
        for name in (name for token in pattern for name in token):
            if name.upper() in _TRAINED:
                return f"`{name}` needs a trained pipeline; match on `LOWER` with `IN` or `REGEX`"
            if name.upper() not in attributes:
                return unknown("token attribute", name, map(str.lower, attributes))
        tests = (value for token in pattern for value in token.values() if isinstance(value, dict))
        for name in (name for test in tests for name in test):
            if name.upper() not in operators:
                return unknown("operator", name, map(str.lower, operators))
        if faults := validate_token_pattern(pattern):
            return faults[0]
        try:
            Matcher(english().vocab).add("trial", [pattern])
        except (ValueError, re.error) as error:
            return f"the pattern cannot be compiled: {error}"
    return None


def find_matches(rules: Sequence[CustomRule], texts: Sequence[str]) -> list[list[Match]]:
    """For each text, the longest matches of each rule outside code, unless it is excused."""
    matcher = Matcher(english().vocab)
    for rule in rules:
        matcher.add(rule.name, _lowered(rule.patterns))
        if rule.unless:
            matcher.add(f"unless {rule.name}", _lowered(rule.unless))
    results = []
    for text in texts:
        found: dict[str, list[tuple[int, int]]] = {}
        for label, start, end in _matches(matcher, text):
            found.setdefault(label, []).append((start, end))
        tripped = (r.name for r in rules if r.name in found and f"unless {r.name}" not in found)
        results.append(sorted((name, *span) for name in tripped for span in _longest(found[name])))
    return results


def _longest(spans: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Of spans that overlap, the longest. spaCy's `filter_spans` works within one reading only."""
    taken: set[int] = set()
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if start not in taken and end - 1 not in taken:
            taken.update(range(start, end))
            yield start, end


def _matches(matcher: Matcher, text: str) -> Iterator[Match]:
    """In the text as typed, for patterns about markup, and as read, for phrases that it cuts."""
    typed = re.sub(CODE_SPAN, lambda code: "_" * len(code[0]), fold(text))
    addresses = [found.span() for found in re.finditer(r"\]\([^\s()]*", typed)]
    for span in matcher(english()(typed), as_spans=True):
        in_address = any(start < span.start_char < end for start, end in addresses)
        if not (in_address and span.text.isalnum()):
            yield span.label_, span.start_char, span.end_char
    places = _read_places(text)
    plain = "".join(" " if place < 0 else typed[place] for place in places)
    if plain not in typed:
        for span in matcher(english()(plain), as_spans=True):
            yield span.label_, places[span.start_char], places[span.end_char - 1] + 1


def _read_places(text: str) -> list[int]:
    """The offset of each character that is not decoration, with -1 for a space between words."""
    places: list[int] = []
    for word in read_words(text):
        if places and word.start <= places[-1]:  # a further word of one code span
            continue
        if places and not word.glued:
            places.append(-1)
        places += range(word.start, word.end)
    return places


def _lowered(value: Any, under_lower: bool = False) -> Any:
    """Patterns with their `LOWER` words in lower case: with a capital, one could never match."""
    if isinstance(value, dict):
        return {
            key: _lowered(inner, key.upper() == "LOWER" or (under_lower and key.upper() != "REGEX"))
            for key, inner in value.items()
        }
    if isinstance(value, list | tuple):
        return [_lowered(inner, under_lower) for inner in value]
    return value.lower() if under_lower and isinstance(value, str) else value
