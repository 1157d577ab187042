"""The new ids and list numbers once some criteria have become several."""

import re
from collections.abc import Mapping, Sequence

from briefc.brief import Criterion

_COUNTER = re.compile(r"[0-9]+|(?<=[0-9])[a-z]$")
BULLET = re.compile(r"\(?(?P<counter>[0-9]{1,9}|[a-z])[.)]\s")


def new_ids(criteria: Sequence[Criterion], sizes: Mapping[str, int]) -> dict[str, list[str]]:
    """By old id. Each series counts alone: "2a" makes room among 2b and 2c, "AC-1" among ACs."""
    added: dict[str, list[tuple[int, int]]] = {}
    for name, size in sizes.items():
        last = list(_COUNTER.finditer(name))[-1]
        added.setdefault(name[: last.start()], []).append((_value(last[0]), size - 1))

    def moved(name: str, part: int) -> str:
        def counter(found: re.Match[str]) -> str:
            series = added.get(name[: found.start()], ())
            shift = sum(extra for value, extra in series if value < _value(found[0]))
            return _plus(found[0], shift + (part if found.end() == len(name) else 0))

        return _COUNTER.sub(counter, name)

    ids = {c.id: [moved(c.id, part) for part in range(sizes.get(c.id, 1))] for c in criteria}
    stems = {name.rstrip("0123456789") for name in ids}
    if len(stems) == 1 and (stem := stems.pop()) not in ids:
        # Where every label is "AC" and a number, "criterion 2" means AC2, and the other way round.
        spellings = ("", "AC", "AC-") if stem in ("", "AC", "AC-") else ("",)
        for old, new in list(ids.items()):
            first, *later = (int(name[len(stem) :]) for name in (old, *new))
            for other in spellings:
                ids.setdefault(f"{other}{first}", [f"{other}{number}" for number in later])
    return ids


def new_bullets(criteria: Sequence[Criterion], sizes: Mapping[str, int]) -> dict[str, list[str]]:
    """By id, the numbers or letters of the criteria that are in a counted list."""
    written = {c.id: found["counter"] for c in criteria if (found := BULLET.match(c.span.written))}
    if len(written) > 1 and len(set(written.values())) == 1:
        return {}  # Markdown counts a list of "1." by itself.
    bullets, shift, previous = {}, 0, -1
    for name, counter in written.items():
        shift = shift if _value(counter) > previous else 0
        bullets[name] = [_plus(counter, shift + part) for part in range(sizes.get(name, 1))]
        shift, previous = shift + len(bullets[name]) - 1, _value(counter)
    return bullets


def _value(counter: str) -> int:
    return int(counter) if counter.isdecimal() else ord(counter)


def _plus(counter: str, shift: int) -> str:
    value = _value(counter) + shift
    return str(value).zfill(len(counter)) if counter.isdecimal() else chr(value)
