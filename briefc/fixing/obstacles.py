"""Why a chain stays whole, whatever its wording."""

import re
from collections.abc import Iterator, Mapping, Sequence

from briefc.brief import Brief, Criterion
from briefc.fixing.chains import referring_text
from briefc.formats import Parsed
from briefc.formats.buildout.header import word
from briefc.formats.labels import holds_oracle_mark
from briefc.formats.masking import SUPPRESSION
from briefc.references import Reference, bare_id, find_references
from briefc.text import gist

# After one of these on its line, "AC3" surely names a criterion.
_POINTING = r"(?i)\b(?:see|per|covers|satisfies|verifies|proves|misfire|oracle)\b"
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "last": -1}


def obstacle_to_all(brief: Brief) -> str | None:
    if brief.format not in ("draft", "buildout"):
        return "only drafts and Buildouts are split"
    if brief.run.judged or word(brief.run.status) in ("complete", "verified"):
        return "the run is past drafting"
    return None


def obstacle(brief: Brief, criterion: Criterion) -> str | None:
    text, source = criterion.text.span(), criterion.span.source
    line_end = source.line(source.position(text.end)[0]).end
    if criterion.oracle:
        return "it is the oracle"
    if criterion.done:
        return "it is ticked"
    if _may_be_oracle(brief, criterion):
        return "it may be the oracle that the summary names"
    if holds_oracle_mark(criterion.text):
        return "it may be the oracle"
    if _names(criterion.text, criterion):
        return "its text holds its own number"
    if criterion.details:
        return "what is nested under it may belong to any of its claims"
    if sum(other.id == criterion.id for other in brief.criteria) > 1:
        return "another criterion has its number"
    if re.match(rf"[^\n]*(?:\n[ \t]+)?{SUPPRESSION}", source.text[text.end : line_end + 200]):
        return "its suppression comment may belong to any of its claims"
    after = re.sub(r"<!--.*", "", source.text[text.end : line_end])
    if after.strip() or gist(re.sub(r"\n[ \t>]*", " ", text.written)) != gist(criterion.text):
        return "there is more than its text on its lines"
    return None


def obstacles_in_prose(parsed: Parsed) -> dict[str, str]:
    """By id, why what the rest of the file says of a criterion keeps it whole."""
    text, own = referring_text(parsed, {}), [c.id for c in parsed.brief.criteria]
    by_number = {bare_id(name): name for name in own}
    reasons = _before_unclear_mention(text, own, by_number)
    if not parsed.brief.oracles:
        named = _named_as_oracle(text, own, by_number)
        reasons |= dict.fromkeys(named, "it may be the oracle that the text names")
    return reasons


def _before_unclear_mention(
    text: str, own: Sequence[str], by_number: Mapping[str, str]
) -> dict[str, str]:
    """Splitting any criterion up to the one that may be meant would change that one's number."""
    mentions = list(find_references(text))
    doubtful = [*_lookalikes(text, mentions, by_number), *_bare_numbers(text, mentions)]
    places = {name: at for at, name in enumerate(own)}
    found = [(places[by_number[n]], written) for n, written in doubtful if n in by_number]
    if not found:
        return {}
    last, written = max(found)
    return dict.fromkeys(own[: last + 1], f'it is not clear whether "{written}" names a criterion')


def _named_as_oracle(text: str, own: Sequence[str], by_number: Mapping[str, str]) -> Iterator[str]:
    """The ids named on a line about the oracle, by number or as "the second criterion"."""
    for line in re.findall(r"(?im)^.*\boracle\b.*", text):
        numbers = (bare_id(name) for mention in find_references(line) for name in mention.ids)
        yield from (by_number[number] for number in numbers if number in by_number)
        for ordinal in re.findall(r"(\w+) (?:criterion|one|item)\b", line.lower()):
            if ordinal in _ORDINALS:
                yield from own[_ORDINALS[ordinal] :][:1]


def _lookalikes(
    text: str, mentions: Sequence[Reference], by_number: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """An "AC3" where no label is spelled so: it may be a codec."""
    found = [
        m for m in mentions if not m.noun and by_number.get(bare_id(m.ids[0]), m.ids[0]) != m.ids[0]
    ]
    if len({bare_id(name) for mention in found for name in mention.ids}) > 1:
        return  # It is the author's way to name criteria.
    for start, end, _, (name,) in found:
        if not re.search(_POINTING, text[text.rfind("\n", 0, start) + 1 : start]):
            yield bare_id(name), text[start:end]


def _bare_numbers(text: str, mentions: Sequence[Reference]) -> Iterator[tuple[str, str]]:
    """A "1.2" in prose, or a "3" in a table about criteria, which a split would leave stale."""
    named = {at for start, end, _, _ in mentions for at in range(start, end)}
    for found in re.finditer(r"(?<![\w.])\d+(?:\.\d+)+\b", text):
        if found.start() not in named:
            yield found[0], found[0]
    for table in re.findall(r"(?m)(?:^\|.*\n?)+", text):
        if re.search(r"(?i)\|[\s*]*(?:criteri(?:on|a)|ACs?)\W*\|", table.partition("\n")[0]):
            cells = re.findall(r"(?<=\|)[\d, ]+(?=\|)", table)
            yield from ((number, number) for number in re.findall(r"\d+", " ".join(cells)))


def _may_be_oracle(brief: Brief, criterion: Criterion) -> bool:
    if brief.oracles or not brief.oracle:
        return False
    if _names(brief.oracle, criterion):
        return True
    own, stated = (set(re.findall(r"\w{4,}", gist(t))) for t in (criterion.text, brief.oracle))
    return len(own & stated) * 2 > min(len(own), len(stated))


def _names(text: str, criterion: Criterion) -> bool:
    mentioned = (name for mention in find_references(text) for name in mention.ids)
    return bare_id(criterion.id) in map(bare_id, mentioned)
