"""Split a chain into sentences in its author's words, or say why that is not safe."""

import re
from collections.abc import Iterable, Sequence

from briefc.fixing import vocabulary as known
from briefc.fixing.claims import NO_SENTENCE, read_sentence, split_at
from briefc.fixing.grammar import Unsafe, Words, base_form, has, main_verb, read_words
from briefc.fixing.pointers import antecedent
from briefc.fixing.ties import require_independence
from briefc.text import prose

_MAX_LENGTH = 1500
_NOTE_WORD = "(?:evidence|proof|verification|verify)"
_NOTE = rf"(?i)(?:(?<=[.;])| [—–-]) +[*_]*{_NOTE_WORD}[*_]*:| \({_NOTE_WORD}:"


def split_chain(text: str, claim_starts: Iterable[int]) -> list[str]:
    """The criteria that say together what `text` says. Raises `Unsafe`.

    `claim_starts` are the offsets at which the wording model saw a claim begin.
    """
    if len(text) > _MAX_LENGTH:
        raise Unsafe("it is too long")
    if re.search(r"(?<!\S)1[.)] .*\s2[.)] ", prose(text)):
        raise Unsafe("its claims have numbers of their own")
    note = re.search(_NOTE, prose(text))
    body = (text[: note.start()] if note else text).rstrip(".; ")
    words = read_words(body)
    starts = {next((w.start for w in words if w.end > start), -1) for start in claim_starts}
    label = _label(words)
    pieces = [piece for piece in split_at(words[len(label) :], {";", ".", "!"}) if piece]
    pieces[1:] = [piece[1:] if piece[0].text == "and" else piece for piece in pieces[1:]]
    sentences = [read_sentence(piece, starts) for piece in pieces]
    claims = [(sentence.lead, claim) for sentence in sentences for claim in sentence.claims]
    if len(claims) < 3:
        raise Unsafe(NO_SENTENCE)
    # With a capital, "Clear all" is the name of a button, not what the subject goes on to do.
    if any(claim.subject and body[claim.words[0].start :][:2].istitle() for _, claim in claims):
        raise Unsafe(NO_SENTENCE)
    require_independence(sentences)
    parts: list[str] = []
    for lead, claim in claims:
        stretches = (label, lead, claim.subject, claim.words)
        part = " ".join(_written(body, words, stretch) for stretch in stretches if stretch)
        if parts and (meant := antecedent(claim, [c for _, c in claims[: len(parts)]])):
            gloss = _written(body, words, meant)
            lowered = gloss[0].lower() + gloss[1:]
            part += f" ({lowered if meant[0].text in known.DETERMINERS else gloss})"
        parts.append((part if text[0].islower() else _capitalised(part)) + text[len(body) :])
    _require_whole(text, parts)
    return parts


def _label(words: Words) -> Words:
    """A topic such as "Keyboard:" or "Tests cover:", which every part repeats."""
    colon = next((at for at, word in enumerate(words[:7]) if word.text == ":"), 0)
    topic = words[:colon]
    if not topic or has(topic, known.NEGATIONS | known.SOME | known.TIES | {",", ";", "."}):
        return ()
    introduces = base_form(topic[-1].text) in known.REPORTING
    return words[: colon + 1] if introduces or main_verb(topic) is None else ()


def _written(text: str, words: Words, stretch: Words) -> str:
    """A stretch as it was typed, with the brackets after it and the markup around it."""
    first, last = words.index(stretch[0]), words.index(stretch[-1])
    before = text[words[first - 1].end : stretch[0].start] if first else text[: stretch[0].start]
    start = stretch[0].start - (len(re.split(r"\s", before)[-1]) if first else len(before))
    if last + 1 == len(words):
        return text[start:].strip()
    after = text[stretch[-1].end : words[last + 1].start]
    return (text[start : stretch[-1].end] + re.sub(r"\s[*_~]*$", "", after)).strip()


def _capitalised(part: str) -> str:
    found = re.match(r"([*_]*)([a-z]+)(?:-[a-z]+)*[*_]*(?:'s)?\s", part)
    if not found or found[2] in known.LOWER_CASE_NAMES:
        return part
    return found[1] + found[2].capitalize() + part[found.end(2) :]


def _require_whole(text: str, parts: Sequence[str]) -> None:
    """The last guard: no word but a joiner is lost, and no markup is cut in two."""

    def vocabulary(written: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", written.lower()))

    if vocabulary(text) - vocabulary(" ".join(parts)) - {"and"}:
        raise Unsafe("it is not clear which claim some words belong to")
    for part in map(prose, parts):
        marks = re.findall(r"\*\*|~~|(?<!\w)__?|__?(?!\w)|(?<! )\*|\*(?! )|[`\"]", part)
        tags = len(re.findall(r"<\w+[^<>/]*>", part)) != part.count("</") and "</" in text
        if tags or any(marks.count(mark) % 2 for mark in marks):
            raise Unsafe("its markup spans several claims")
