"""Why a chain stays whole, whatever its wording."""

import re
from collections.abc import Iterator, Mapping, Sequence

from briefc.brief import Brief, Criterion
from briefc.fixing.chains import referring_text
from briefc.formats import Parsed
from briefc.formats.masking import SUPPRESSION
from briefc.references import Reference, bare_id, find_references
from briefc.text import gist

# After one of these on its line, "AC3" surely names a criterion.
_POINTING = r"(?i)\b(?:see|per|covers|satisfies|verifies|proves|misfire|oracle)\b"
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "last": -1}


def obstacle(brief: Brief, criterion: Criterion) -> str | None:
    text, source = criterion.text.span(), criterion.span.source
    line_end = source.line(source.position(text.end)[0]).end
    if criterion.oracle:
        return "it is the oracle"
    if criterion.done:
        return "it is ticked"
    if _may_be_oracle(brief, criterion):
        return "it may be the oracle that the summary names"
    if re.search(r"(?i)[(\[]oracle[)\]]", criterion.text):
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
    mentions = list(find_references(text))
    reasons = {}
    doubtful = [*_lookalikes(text, mentions, by_number), *_bare_numbers(text, mentions)]
    places = {name: at for at, name in enumerate(own)}
    if found := [(places[by_number[n]], w) for n, w in doubtful if n in by_number]:
        last, written = max(found)
        reason = f'it is not clear whether "{written}" names a criterion'
        reasons = dict.fromkeys(own[: last + 1], reason)
    if not parsed.brief.oracles:
        for line in re.findall(r"(?im)^.*\boracle\b.*", text):
            named = [by_number.get(bare_id(n)) for m in find_references(line) for n in m.ids]
            for word in re.findall(r"(\w+) (?:criterion|one|item)\b", line.lower()):
                named += own[_ORDINALS[word] :][:1] if word in _ORDINALS else []
            reasons |= dict.fromkeys(
                filter(None, named), "it may be the oracle that the text names"
            )
    return reasons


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
