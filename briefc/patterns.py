"""Match a team's spaCy token patterns against criteria."""

import re
from collections.abc import Sequence
from typing import Any

from spacy.matcher import Matcher
from spacy.schemas import TokenPattern, validate_token_pattern
from spacy.util import filter_spans

from briefc.config import CustomRule
from briefc.errors import unknown
from briefc.text import CODE_SPAN, fold
from briefc.tokens import english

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
    for pattern in patterns:
        for name in (name for token in pattern for name in token):
            if name.upper() in _TRAINED:
                return f"`{name}` needs a trained pipeline; match on `LOWER` with `IN` or `REGEX`"
            if name.upper() not in attributes:
                return unknown("token attribute", name, map(str.lower, attributes))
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
    for document in english().pipe(map(_without_code, texts)):
        spans = matcher(document, as_spans=True)
        matched = {span.label_ for span in spans}
        results.append(
            [
                (rule.name, span.start_char, span.end_char)
                for rule in rules
                if f"unless {rule.name}" not in matched
                for span in filter_spans(span for span in spans if span.label_ == rule.name)
            ]
        )
    return results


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


def _without_code(text: str) -> str:
    return re.sub(CODE_SPAN, lambda code: "_" * len(code[0]), fold(text))
