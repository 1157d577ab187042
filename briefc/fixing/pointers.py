"""Words in a later claim that only an earlier claim explains."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from briefc.fixing import vocabulary as known
from briefc.fixing.claims import Claim
from briefc.fixing.grammar import NAME, NUMBER, Words, base_form, has, is_plural

_IDIOMS = {("there", "is"), ("there", "are"), ("that", "is"), ("that", "are"), ("that", "has")}
_EXPLAINING = ("describe", "document", "explain", "mention")
_COUNTING = ("each", "one", "both", "all", "any", "none", "there", "that")
_SEQUELS = ("the second", "the third", "what remains")
_OWNERS = {"its", "their"}
_AFTER_A_NOUN = known.PREPOSITIONS | known.AUXILIARIES | known.CONDITIONS | {",", "and", ""}


def antecedent(claim: Claim, earlier: Sequence[Claim]) -> Words:
    """What a final "them" or "it" stands for, where the first claim leaves only one reading."""
    first, pronoun = earlier[0], claim.words[-1].text
    if first.kind != "clause" or claim.kind != "clause" or len(claim.words) != claim.verb + 2:
        return ()
    subject, thing = first.words[: first.verb], first.words[first.verb + 1 :]
    only_plural = thing and len(thing) <= 3 and is_plural(thing[-1].text)
    if (
        not only_plural
        or is_plural(subject[-1].text)
        or first.words[first.verb].text in known.AUXILIARIES
        or has(thing, known.PREPOSITIONS | known.NEGATIONS)
        or has(claim.words[:-1], known.POINTERS | _OWNERS)
        or any(other.words[-1].text != "them" for other in earlier[1:])
    ):
        return ()
    if pronoun == "it" and base_form(claim.words[claim.verb].text) in _EXPLAINING:
        return first.words
    return thing if pronoun == "them" else ()


def pointers(lead: Words, claim: Claim, earlier: Sequence[Claim]) -> Iterator[str]:
    """The words of `claim` that would point at nothing if it stood alone after its lead."""
    if antecedent(claim, earlier):
        return
    yield from (word.text for word in claim.words if word.text in known.POINTERS)
    yield from _unowned(claim, earlier)
    yield from _without_noun(claim)
    yield from _without_unit(claim, earlier)
    yield from _relative(claim)
    yield from _introduced_earlier(lead, claim, earlier)


def _unowned(claim: Claim, earlier: Sequence[Claim]) -> Iterator[str]:
    """ "Its" and "their", unless the claim's own subject is the only owner in sight."""
    subject = claim.subject or claim.words[: claim.verb]
    for at, word in enumerate(claim.words):
        if word.text not in _OWNERS:
            continue
        if at > claim.verb and has(subject[:1], {"each", "every", "all"}):
            continue
        if claim.kind == "predicate" and not _has_rival_owner(word.text, claim, earlier):
            continue
        yield word.text


def _has_rival_owner(pronoun: str, claim: Claim, earlier: Sequence[Claim]) -> bool:
    """In "Pairing finds the device and shows its model", the model is the device's."""
    if (pronoun == "their") != is_plural(claim.subject[-1].text):
        return True
    if has(earlier[0].words, {pronoun}):
        return False
    objects = (other.words[other.verb + 1 :] for other in earlier)
    return any(has(words, {"a", "an", "the"}) for words in objects)


def _without_noun(claim: Claim) -> Iterator[str]:
    """ "Each", "two" or "the oldest", which borrow their noun from an earlier claim."""
    texts = ["", *(word.text for word in claim.words), ""]
    if claim.kind == "clause":
        yield from {"both", "none", "neither"}.intersection(texts[: claim.verb + 1])
        if claim.verb == 1 and texts[1].endswith("ing"):
            yield texts[1]  # "Declining falls back": declining what?
    for at, word in enumerate(texts[1:-1], 1):
        before, after = texts[at - 1], texts[at + 1]
        bare = after in _AFTER_A_NOUN - {",", "and"}
        if word in _COUNTING and bare and (word, after) not in _IDIOMS:
            yield word
        if word in ("any", "all", "one", "each") and after in known.RELATIVES:
            yield word
        if word == "that" and (
            before in known.PREPOSITIONS or at - 2 == claim.verb or at + 3 == len(texts)
        ):
            yield word
        if word == "each" and after in ("a", "an"):  # "Sends each a copy"
            yield word
        if word == "one" and texts[at - 2] == "the":  # "The right one"
            yield word
        if before == "how" and word in ("many", "much") and bare:
            yield f"how {word}"
        if word in known.COMPARATIVES and bare and "than" not in texts:
            yield word
        if word in known.ELLIPTICAL and before == "the" and after in known.EXTREMES | {"most"}:
            yield word
        if word == "both" and "and" not in texts[at:] and after not in known.PAIRS:
            yield word
        if before == "the" and word in known.EXTREMES and after in _AFTER_A_NOUN | known.ELLIPTICAL:
            yield word
    if texts[-2] in known.ELLIPTICAL and texts[-3] not in known.NUMBERED:
        yield texts[-2]


def _without_unit(claim: Claim, earlier: Sequence[Claim]) -> Iterator[str]:
    """ "Blocks at 12", after "warns at 6 hours"."""
    preposition = has(claim.words[-2:-1], known.PREPOSITIONS)
    if preposition and claim.words[-1].text == NUMBER:
        for other in earlier:
            if (preposition, NUMBER) in pairwise(word.text for word in other.words[:-1]):
                yield f"{preposition} ..."


def _relative(claim: Claim) -> Iterator[str]:
    """ "Beneath", "exempt" or "a second", with nothing to say of what."""
    texts = [word.text for word in claim.words]
    if texts[-1] in known.RELATIONS or texts[-2:] == ["to", "match"]:
        yield texts[-1]
    yield from (pair for pair in map(" ".join, pairwise(texts)) if pair in _SEQUELS)
    if claim.kind != "clause":
        return
    if texts[0] in ("a", "an") and texts[1] in known.FURTHER:
        yield texts[1]
    yield from (f"the {b}" for a, b in pairwise(texts) if a == "the" and b in known.SUCCESSIVE)
    subject = [word for word in texts[: claim.verb] if word not in known.DETERMINERS]
    if len(subject) == 1 and subject[0] in known.PARTS:
        yield subject[0]
    if texts[-2:-1] == ["the"] and texts[-1] in known.PARTS:
        yield texts[-1]


def _introduced_earlier(lead: Words, claim: Claim, earlier: Sequence[Claim]) -> Iterator[str]:
    """ "The cap", after a claim that says "is capped" or "has a cap"."""
    introduced = {
        _stem(word.text)
        for other in earlier
        for before, word in pairwise(other.words)
        if before.text != "the"
    }
    introduced -= {_stem(word.text) for word in (*lead, *claim.subject)} | {NAME}
    texts = [*(word.text for word in claim.words), ""]
    for at, word in enumerate(texts[:-2]):
        noun, after = texts[at + 1 : at + 3]
        ends = after in _AFTER_A_NOUN or at + 2 == claim.verb
        if word == "the" and ends and after != "of" and _stem(noun) in introduced:
            yield f"the {noun}"


def _stem(word: str) -> str:
    """The same for "cap", "caps" and "capped", and for "write" and "written"."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(?:ing|e[dns]?|s)$", "", word))
