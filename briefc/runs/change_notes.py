"""Which changes to the criteria a run's log owns up to."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from briefc.references import find_references
from briefc.runs.log_entries import entries_in
from briefc.text import gist

if TYPE_CHECKING:
    from briefc.runs.changes import Change

# Words that are only ever said of a criterion's wording.
_OF_WORDING = r"\b(?:reword|rephras|relax|waive|amend|loosen|soften|descop|wording)|改写|修改|删除"
# Words that are said of code too, so they count only beside the criterion or the user.
_VERB = (
    r"(?:chang(?:ed?|es|ing)|rewr[io]t\w+|drop(?:ped|ping|s)?|remov\w+|delet\w+|replac\w+|split"
    r"|merged?|revis\w+|narrow\w+|widen\w+|tighten\w+|clarif\w+|updat\w+|edit(?:ed)?|modif\w+"
    r"|correct(?:ed|ion)|adjust\w+|lower\w*|rais(?:ed?|ing)|struck|withdr[ae]wn?|retired|supersed\w+"
    rf"|cut|added|(?:{_OF_WORDING})\w*)"
)
_CONSENT = r"\b(?:approv\w+|consent\w*|agreed|(?:user|owner)(?:'s)? (?:ask|request|deci|instruct))"
# The user's say over a criterion, which needs no word for changing it.
_ON_REQUEST = r"\b(?:per the user|(?:user|owner)(?:'s)? (?:asked|request(?:ed)?|said|decided))\b"
_USER = rf"\b(?:user|owner|maintainer)\b|{_CONSENT}"
# "Rewrote the query to meet Criterion 3" is work on it, unless the bar is what moved.
_PURPOSE = r"\b(?:for|meets?|fix(?:es)?|close[sd]?|satisf\w+|pass(?:es)?|against|address\w*) $"
_BAR = r"\b(?:limit|threshold|target|bar|budget|wording|text) for $"
_VERB_BEFORE = rf"\b{_VERB}\W+(?:(?:the|old|former|original|to|of|acceptance)\s+){{0,2}}$"
_VERB_AFTER = (
    r"(?:'s \w+|\s*\([^()]*\))?(?:\s+(?:was|were|is|are|has|have|been|now|then|also|both|\w+ly))*"
    rf"(?:\s+{_VERB}\b(?! (?:from|to) (?:fail|pass))"
    r"|\s+(?:previously|originally|formerly|used to|no longer (?:applies|required|needed))\b"
    r"|\s+now (?:reads|says|requires|allows|asks)|\s+was\s*[:\"]"
    rf"|\s*[^\w\s]\W*{_VERB}"
    r"(?:\s*(?:$|[.,;:()—–-])|\s+(?:at|by|with|because|from|to|after|as|on|per|into)\b))"
)
_DENIED = rf"(?:\bnot|n't|\bnever|\bwithout|\bno)\s+(?:\w+\s+)?{_VERB}"
_RULING = (
    r"(?:\bfailing\b\W*criteri|\bcriterion \w+\W+(?:still )?(?:fail|pass))"
    r".*?(?=\bso the (?:user|owner)\b|$)"
)
_BEFORE_AND_AFTER = (
    r"\b(?:before|was|old|from)\s*[:\"].{1,2000}?\b(?:after|now|new|to)\s*[:\"]|\" ?(?:→|[-=]>) ?\""
)
# "The user changed the speed criterion" gives no number.
_UNNUMBERED = (
    rf"\b(?:user|owner) {_VERB} the (?:[\w-]+ ){{1,4}}criterion\b(?! #?\d)"
    rf"|\bthe (?:[\w-]+ ){{1,4}}criterion (?:was|has been) {_VERB}"
)


def with_notes(changes: "list[Change]", log: str | None, locked_log: str | None) -> "list[Change]":
    """The changes, each marked `noted` if the log has gained words about it since the lock."""
    known = {sentence for entry in _entries(locked_log) for sentence in entry}
    gained = [[s for s in entry if s not in known] for entry in _entries(log)]
    ids = {name for entry in gained for name in _ids_said_to_change(entry)}
    about_changes = [" ".join(_without_rulings(entry)) for entry in gained]
    quotable = "\n".join(
        text
        for text in about_changes
        if re.search(rf"\b{_VERB}\b|{_OF_WORDING}|{_BEFORE_AND_AFTER}", text)
    )
    # After renumbering, one number may have named two criteria; a note is about the earlier.
    old_ids = {_number(change.before.id) for change in changes if change.before}
    if len(old_ids) == 1 and re.search(_UNNUMBERED, quotable):
        ids |= old_ids

    def is_noted(change: "Change") -> bool:
        old, new = change.before, change.after
        by_new_id = new and _number(new.id) in ids and _number(new.id) not in old_ids
        return bool(by_new_id or (old and (_number(old.id) in ids or gist(old.text) in quotable)))

    return [change._replace(noted=is_noted(change)) for change in changes]


def _entries(log: str | None) -> Iterator[list[str]]:
    for entry in entries_in(log):
        parts = re.split(r"\n[ \t]*[-*+] ", entry.text)
        sentences = (s for part in parts for s in re.split(r"(?<=[.;。])\s", gist(part) + "."))
        yield [
            re.sub(r"\b(?:c|ac-?)(?=\d{1,3}\b)", "criterion ", sentence) for sentence in sentences
        ]


def _without_rulings(sentences: list[str]) -> Iterator[str]:
    """The sentences less what a judge says of a criterion, which may use any of these words."""
    for sentence in sentences:
        yield re.sub(_RULING, "", sentence)


def _ids_said_to_change(entry: list[str]) -> Iterator[str]:
    shows_both = re.search(_BEFORE_AND_AFTER, " ".join(_without_rulings(entry)))
    for sentence in _without_rulings(entry):
        sentence = re.sub(_DENIED, "kept", sentence)
        of_wording = re.search(_OF_WORDING, sentence)
        by_user = re.search(_USER, sentence) and re.search(rf"\b{_VERB}\b", sentence)
        agreed = by_user and (of_wording or re.search(_CONSENT, sentence))
        by_user = by_user or re.search(_ON_REQUEST, sentence)
        for start, end, _, ids in find_references(sentence):
            before, after = sentence[max(0, start - 60) : start], sentence[end : end + 200]
            if re.match(_VERB_AFTER, after) or re.search(_VERB_BEFORE, before):
                yield from ids
            elif not re.search(_PURPOSE, before) or re.search(_BAR, before):
                # "Criterion 2: the user removed a row" is a judge's evidence.
                is_evidence = not before and re.match(r"\s*[:—–-]", after)
                if shows_both or agreed or ((of_wording or by_user) and not is_evidence):
                    yield from ids


def _number(id: str) -> str:
    return re.sub(r"^\D+", "", id.lower())
