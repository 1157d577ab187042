"""Turn the network's marks on words into the stretches of text to underline."""

from collections.abc import Sequence

from briefc.wording.fault import Span
from briefc.wording.words import Kind, Word

LIKELY = 0.5
# A chain has three claims, so its second and third may start at a less likely word than the rest.
PLAUSIBLE = 0.05

_WITHIN_WORD = frozenset("-'")
_PUNCTUATION = frozenset(",;.:—→!")
# These join only when spaced: "75+" and "docs/" are whole words.
_SYMBOLS = frozenset("-+&/|")
_JOINERS = frozenset({"and", "but", "while", "whereas", "plus", "then"})
# These join only after another joint: "per second" and "not built yet" end a claim.
_ADVERBS = frozenset({"also", "yet", "so", "second", "third", "fourth", "finally", "additionally"})
_NOTES = frozenset({"evidence", "proof"})
_EMPHASIS = ("***", "**", "__", "~~", "*", "_")


def phrases(words: Sequence[Word], marks: Sequence[float], gap: int = 0) -> tuple[Span, ...]:
    """The runs of whole words that carry a mark; the likeliest, if none is likely.

    Runs with at most `gap` words between them are one phrase.
    """
    eligible = [m if w.kind is Kind.PROSE else 0.0 for w, m in zip(words, marks, strict=True)]
    best = max((m for w, m in zip(words, eligible, strict=True) if w.text.isalnum()), default=0.0)
    if not best:
        return ()
    bar = min(LIKELY, 0.8 * best)
    runs: list[tuple[int, int]] = []
    for i, mark in enumerate(eligible):
        if mark < bar or (runs and i <= runs[-1][1]):
            continue
        first, last = _compound(words, i)
        if runs and first <= runs[-1][1] + 1 + gap:
            first = runs.pop()[0]
        runs.append((first, last))
    trimmed = (_trim(words[first : last + 1]) for first, last in runs)
    return tuple((run[0].start, run[-1].end) for run in trimmed if run)


def claims(text: str, words: Sequence[Word], marks: Sequence[float]) -> tuple[Span, ...]:
    """Each claim from its first word to its last, without what joins it to the next."""
    words = _without_note(words)
    starts = [0]
    plausible = [i for i in range(1, len(words)) if marks[i] >= PLAUSIBLE and _can_start(words, i)]
    # Brackets hold the claims only when there are none outside them.
    candidates = sorted(set(plausible) - _bracketed(words)) or plausible
    taken = {0}
    for i in sorted(candidates, key=lambda i: -marks[i]):
        if marks[i] < LIKELY and len(starts) >= 3:
            break
        # Neighbouring words compete for one boundary.
        if i - 1 not in taken and i + 1 not in taken:
            starts.append(i)
            taken.add(i)
    starts.sort()
    parts = (_trim(words[a:b]) for a, b in zip(starts, [*starts[1:], len(words)], strict=True))
    return tuple(_with_markup(text, part[0].start, part[-1].end) for part in parts if part)


def _compound(words: Sequence[Word], index: int) -> tuple[int, int]:
    """Widen a word to the hyphenated word that it is part of."""

    def joined(i: int) -> bool:
        pair = {words[i - 1].text, words[i].text}
        return words[i].glued and all(t.isalnum() or t in _WITHIN_WORD for t in pair)

    first = last = index
    while first > 0 and joined(first):
        first -= 1
    while last + 1 < len(words) and joined(last + 1):
        last += 1
    return first, last


def _can_start(words: Sequence[Word], index: int) -> bool:
    word, before = words[index], words[index - 1]
    inside_quote = word.kind is before.kind is Kind.QUOTED and before.text != '"'
    spaced = not word.glued or before.text in ",;—"
    return spaced and word.start != before.start and not inside_quote


def _joins(word: Word) -> bool:
    text = word.text.lower()
    joint = text in _PUNCTUATION or text in _JOINERS or (text in _SYMBOLS and not word.glued)
    return joint and word.kind is Kind.PROSE


def _trim(words: Sequence[Word]) -> Sequence[Word]:
    first, end = 0, len(words)
    while end and (
        _joins(words[end - 1])
        or (end > 1 and words[end - 1].text.lower() in _ADVERBS and _joins(words[end - 2]))
    ):
        end -= 1
    # A dash or dot that is glued to the next word is part of it, as in `--force`.
    while first < end and _joins(words[first]) and not words[first + 1].glued:
        first += 1
    return words[first:end]


def _bracketed(words: Sequence[Word]) -> set[int]:
    """The words inside round brackets, which are an aside to the claim around them."""
    inside: set[int] = set()
    opened = None
    for i, word in enumerate(words):
        if word.kind is Kind.PROSE and word.text == "(":
            opened = i
        elif word.kind is Kind.PROSE and word.text == ")" and opened is not None:
            inside.update(range(opened + 1, i + 1))
            opened = None
    return inside


def _without_note(words: Sequence[Word]) -> Sequence[Word]:
    """Drop a trailing "Evidence: ..." note, which is not a claim."""
    for i in range(len(words) - 2, 1, -1):
        opens_note = words[i].text.lower() in _NOTES and words[i + 1].text == ":"
        if opens_note and words[i].kind is Kind.PROSE and words[i - 1].text in ".;(—-":
            return words[: i - 1]
    return words


def _with_markup(text: str, start: int, end: int) -> Span:
    """Take in the other half of any emphasis or link that opens or closes at a claim's edge."""
    inner = text[start:end]
    if "]" in inner.partition("[")[0] and text.endswith("[", 0, start):
        start -= 1
    if "[" in inner.rpartition("]")[2] and text.startswith("]", end):
        end = (text.find(")", end) if text.startswith("](", end) else end) + 1 or end
    for mark in _EMPHASIS:
        opens, closes = text.endswith(mark, 0, start), text.startswith(mark, end)
        if opens and mark in inner:
            start -= len(mark)
        if closes and mark in inner:
            end += len(mark)
    return start, end
