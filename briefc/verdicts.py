"""Judge criteria's wording in bulk before the checks run, remembering each sentence's verdict."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from briefc.cache import Cache
from briefc.config import Settings
from briefc.wording import Fault, is_english, judge, model_id

Progress = Callable[[int, int], None]  # (criteria just judged, criteria to judge in all)


class Verdict(NamedTuple):
    faults: tuple[Fault, ...] | None  # None when the criterion is not in English
    matches: Sequence[tuple[str, int, int]]  # of a team's own rules: name, start, end


def judge_wording(
    texts: Iterable[str], settings: Settings, cache: Cache, progress: Progress | None = None
) -> dict[str, Verdict]:
    """The verdict on each of the texts."""

    def by_model(unjudged: list[str]) -> list[tuple[Fault, ...]]:
        step = (lambda done: progress(done, len(unjudged))) if progress else None
        return judge(unjudged, model=_model(settings), terms=settings.terms, on_progress=step)

    def by_patterns(unmatched: list[str]) -> list[list[tuple[str, int, int]]]:
        from briefc.patterns import find_matches

        return find_matches(rules, unmatched)

    distinct = list(dict.fromkeys(map(str, texts)))
    salt = json.dumps([model_identity(settings), settings.terms])
    faults = cache.each(salt, filter(is_english, distinct), by_model)
    rules = [rule for rule in settings.custom_rules if settings.enables(rule.name)]
    matches = cache.each(json.dumps(rules), distinct, by_patterns) if rules else {}
    return {
        text: Verdict(
            tuple(Fault(*fault) for fault in faults[text]) if text in faults else None,
            matches.get(text, ()),
        )
        for text in distinct
    }


def model_identity(settings: Settings) -> str:
    return model_id(_model(settings))


def _model(settings: Settings) -> Path | None:
    return Path(settings.model) if settings.model else None
