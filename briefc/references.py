"""Mentions of criteria and tasks by number, as in "Criteria 2–4" or "Tasks 2, 3 and 5"."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from briefc.text import CODE_SPAN

_NUMBER = r"\d{1,4}(?:\.\d{1,3}){0,3}[a-z]?"
_STRESS = r"[*_]{0,3}"
# Like `\b`, but an underscore at a word's edge is emphasis.
_START, _END = r"(?<![^\W_])(?<![^\W_]_)(?<![^\W_]__)", r"(?!_{0,3}[^\W_])"
_ID = rf"{_STRESS}#?{_NUMBER}{_END}(?!\.\d|%)"
# A mention may wrap, but it does not run on into a list or another paragraph.
_GAP = r"(?:[^\S\n]+|[^\S\n]*\n[^\S\n]*(?!1[.)]\s))"
_THROUGH = rf"{_GAP}(?:to|through){_GAP}| ?[–-] ?"
_LIST = rf"{_ID}(?:{_STRESS}(?:,?{_GAP}(?:and|or|&){_GAP}|{_THROUGH}|,{_GAP}?| ?/ ?){_ID})*"
_PAIR = rf"{_ID}(?:[–-]{_ID}|{_STRESS}{_GAP}(?:and|or){_GAP}{_ID}(?=[\s*_]*[.,;)]|$))?"
# "Criterion 3 of the tender" and "WCAG Success Criterion 3" are another document's.
_OTHERS_AFTER = (
    r"\s+of\s+(?:the\s+|(?=[A-Z]{2}|`))(?!(?i:this|these|above|same|current|locked|original|list"
    r"|contract|brief|build|draft|plan|run|goal|acceptance|criteria|tasks|first|second|last"
    r"|three|four|five|six|seven|\d))"
)
_OTHERS_BEFORE = (
    r"\b(?:[A-Z]{3,}(?:['’]s|(?: [\d.]+)? [Ss]uccess| \d+\.\d[\d.]*(?<!\.))"
    r"|ABET|GDPR|HIPAA|IEEE|ISO|NIST|OWASP|RF[CP]|WCAG)\s$"
)
# A label in an address, a path or a longer name, or one that is a ticket's key.
_NAME_BEFORE = (
    r"(?:://\S*|\]\([^\s()]*|(?:(?<!\d)[^\W\d]|\.)[/\\#=-]|\b(?i:ticket|issue|jira|branch) )$"
)
_NAME_AFTER = r"[./\\][a-z]|-[a-z]+(?:/|\.\w)"
# "All criteria 3 days before launch".
_UNIT = r"\s+(?:minute|hour|day|week|month|time)s?\b"
_NOUNS = {"criterion": ("criterion", "criteria"), "task": ("task", "tasks")}


class Reference(NamedTuple):
    start: int
    end: int
    noun: str  # as written; empty for a label that stands alone, such as "AC2"
    ids: tuple[str, ...]  # with ranges spelled out


def find_references(
    text: str, kind: str = "criterion", labels: Iterable[str] = ()
) -> Iterator[Reference]:
    """The mentions in `text`, outside code. `kind` is "criterion" or "task".

    `labels` are a brief's own ids; those such as "FR-2" count as mentions without a noun.
    """
    one, many = _NOUNS[kind]
    stems = {re.escape(found[0]) for name in labels if (found := re.match(r"\D+(?=\d)", name))}
    stems |= {"AC-?", "SC-?"} if kind == "criterion" else set()
    # The pattern takes a millisecond to compile, and most texts mention nothing.
    if not re.search("|".join([f"(?i:{one}|{many})", *sorted(stems)]), text):
        return
    if kind == "criterion":  # "AC 3" is one, but "AC 230 V" is not.
        one, many = rf"{one}|(?-i:AC)(?= #?\d\d?\b)", f"{many}|(?-i:ACs:?|AC:)"
    pattern = (
        rf"{CODE_SPAN}|{_START}(?P<one>{one}){_STRESS}{_GAP}(?P<id>{_PAIR})"
        rf"|{_START}(?P<many>{many}){_STRESS}{_GAP}(?P<ids>{_LIST})"
    )
    if stems:
        pattern += (
            rf"|{_START}(?P<stem>(?-i:{'|'.join(sorted(stems))}))(?P<first>{_NUMBER})"
            rf"(?:(?:(?:{_THROUGH})(?P=stem)|[–-])(?P<last>\d{{1,4}})(?!\.\d))?{_END}"
        )
    for found in re.finditer(pattern, text, re.IGNORECASE):
        if found["ticks"] or _is_anothers(found):
            continue
        if noun := found["one"] or found["many"]:
            yield Reference(*found.span(), noun, _spelled_out(found["id"] or found["ids"]))
        else:
            yield (label := _labels(found))
            yield from _shortened(text, label.end, found["stem"])


def bare_id(label: str) -> str:
    """The same for "AC2", "AC-02" and "2", which all name one criterion."""
    return re.sub(r"^(?:AC[- ]?)?0*(?=\d)", "", label)


def without_stem(label: str) -> str:
    """As `bare_id`, but for any series: "FR-02a" gives "2a"."""
    return re.sub(r"^\D*0*", "", label)


def _is_anothers(mention: re.Match[str]) -> bool:
    start, end = mention.span()
    before, after = mention.string[max(0, start - 200) : start], mention.string[end : end + 40]
    if re.match(_OTHERS_AFTER, after) or re.search(_OTHERS_BEFORE, before[-30:]):
        return True
    if mention["many"]:
        return mention["ids"].isdigit() and bool(re.match(_UNIT, after))
    return not mention["one"] and bool(
        re.search(_NAME_BEFORE, before) or re.match(_NAME_AFTER, after)
    )


def _labels(mention: re.Match[str]) -> Reference:
    """A label such as "AC2", or a range such as "AC2-AC4"."""
    stem, first, last = mention.group("stem", "first", "last")
    if not (last and first.isdigit() and 0 < int(last) - int(first) < 100):
        return Reference(mention.start(), mention.end("first"), "", (stem + first,))
    numbers = range(int(first), int(last) + 1)
    return Reference(*mention.span(), "", tuple(f"{stem}{n:0{len(first)}}" for n in numbers))


def _shortened(text: str, end: int, stem: str) -> Iterator[Reference]:
    """The 3 of "AC2/3"."""
    while found := re.compile(rf"/(\d{{1,3}}){_END}(?![.,/]\d{{3}})").match(text, end):
        yield Reference(*found.span(1), "", (stem + found[1],))
        end = found.end()


class Renumbering:
    """Makes mentions follow `new_ids`, which gives the ids that take the place of each old one."""

    def __init__(self, new_ids: Mapping[str, Sequence[str]], kind: str = "criterion") -> None:
        self.new_ids, self._kind = new_ids, kind
        # One label of each series is enough, and spares going through all ids for every text.
        self._labels = {re.sub(r"\d.*", "1", name) for name in new_ids}

    def replacements(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Replacements (start, end, text) that make each mention name the new ids."""
        new_ids, (one, many) = self.new_ids, _NOUNS[self._kind]
        for start, end, written_noun, old_ids in find_references(text, self._kind, self._labels):
            ids = [new for old in old_ids for new in new_ids.get(old, [old])]
            if ids == list(old_ids):
                continue
            if written_noun and (kept := _in_place(text[start:end], new_ids, ids)):
                yield start, end, kept
                continue
            if not written_noun and old_ids[1:] and not ids[0][0].isdigit():
                yield start, end, _relabelled(text[start:end], ids[0], ids[-1])
                continue
            listed = ids[0] if len(ids) == 1 else f"{', '.join(ids[:-1])} and {ids[-1]}"
            noun = one if len(ids) == 1 else many
            gap, closing = _emphasis(text[start + len(written_noun) : end])
            if written_noun.startswith("AC"):
                listed = f"{'ACs' if written_noun == 'AC' else written_noun}{gap}{listed}"
            elif written_noun or ids[0][0].isdigit():
                listed = f"{noun if written_noun[:1].islower() else noun.title()}{gap}{listed}"
            yield start, end, listed + closing

    def applied(self, text: str) -> str:
        pieces, position = [], 0
        for start, end, replacement in self.replacements(text):
            pieces += [text[position:start], replacement]
            position = end
        return "".join([*pieces, text[position:]])


def _emphasis(listed: str) -> tuple[str, str]:
    """The space and marks before the first id, and any later mark that has no partner."""
    gap = re.match(rf"({_STRESS})\s*({_STRESS})", listed)
    assert gap
    later = re.findall(r"[*_]+", listed[gap.end() :])
    if len(later) % 2 == 0:
        return f"{gap[1]} {gap[2]}", ""
    return (f"{gap[1]} {gap[2]}", later[0]) if gap[2] else (f"{gap[1]} {later[0]}", "")


def _in_place(mention: str, new_ids: Mapping[str, Sequence[str]], ids: list[str]) -> str | None:
    """The mention with only its numbers changed, if it then names exactly `ids`."""

    def changed(found: re.Match[str]) -> str:
        through, old = found["through"] or "", found["id"]
        return through + new_ids.get(old, [old])[-1 if through else 0]

    pattern = rf"(?P<through>(?:{_THROUGH}){_STRESS}#?)?(?P<id>{_NUMBER})"
    rewritten = re.sub(pattern, changed, mention)
    return rewritten if list(_spelled_out(rewritten)) == ids else None


def _relabelled(mention: str, first: str, last: str) -> str:
    """A range of labels with new ends."""
    ends = (re.sub(r"^\D+", "", label) for label in (first, last))
    return re.sub(r"\d+", lambda _: next(ends), mention)


def _spelled_out(written: str) -> tuple[str, ...]:
    ids: list[str] = []
    for through, name in re.findall(rf"({_THROUGH})?{_STRESS}#?({_NUMBER})", written):
        if (
            through
            and ids
            and ids[-1].isdigit()
            and name.isdigit()
            and int(name) - int(ids[-1]) < 100
        ):
            ids += map(str, range(int(ids[-1]) + 1, int(name)))
        ids.append(name)
    return tuple(ids)
