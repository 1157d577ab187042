"""Find the claims of a chain, and what each must repeat to stand alone."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from briefc.fixing import vocabulary as known
from briefc.fixing.grammar import (
    Unsafe,
    Word,
    Words,
    base_form,
    has,
    is_adverb,
    is_bare_verb,
    is_closed_list,
    is_plain_clause,
    is_plural,
    is_singular_verb,
    leading_verb,
    main_verb,
)

NO_SENTENCE = "a part would not stand as a sentence"


class Claim(NamedTuple):
    kind: Literal["clause", "predicate", "order"]
    words: Words
    verb: int
    subject: Words = ()  # of a predicate: the earlier words that it repeats


class Sentence(NamedTuple):
    """What stands between semicolons or full stops."""

    lead: Words  # a condition or "Tests prove that", which every claim repeats
    claims: list[Claim]


def split_at(words: Words, marks: Collection[str]) -> list[list[Word]]:
    pieces: list[list[Word]] = [[]]
    for word in words:
        if word.text in marks:
            pieces.append([])
        else:
            pieces[-1].append(word)
    return pieces


def read_sentence(words: Words, starts: Collection[int]) -> Sentence:
    """`starts` are the offsets of the words at which the model saw a claim begin."""
    lead = words[: _lead_length(words)]
    claims: list[Claim] = []
    subjects: list[Word] = []
    for joiner, segment in _segments(words[len(lead) :], starts):
        if lead and lead[-1].text == "that" and segment[0].text == "that":
            segment = segment[1:]
        if not claims:
            subjects += [*joiner, *segment]
            # "Name, size and date are shown" has commas before its verb.
            if claim := _first_claim(subjects):
                claims.append(claim)
            elif len(segment) > 3 or leading_verb(segment) is not None:
                break
        elif claim := _later_claim(segment, claims[-1], starts):
            if claim.kind == "predicate" and any(c.kind == "clause" for c in claims[1:]):
                # Among clauses, "and waits over an hour turn red" only looks like a predicate.
                raise Unsafe(NO_SENTENCE)
            _require_closed_list(claims[-1])
            claims.append(claim)
        else:
            claims[-1] = claims[-1]._replace(words=[*claims[-1].words, *joiner, *segment])
    if not claims:
        raise Unsafe(NO_SENTENCE)
    if len(claims) > 1:
        _require_closed_list(claims[-1])
    for claim in claims[1:]:
        # "Uses one process, store version, and lock": an item can pass for a claim.
        marked = {claim.words[0].text, *(w.text for w in claim.words[claim.verb :][:2])}
        if has(claim.words, {","}) and marked.isdisjoint(known.DETERMINERS | known.AUXILIARIES):
            raise Unsafe("it is not clear where a claim ends")
    return Sentence(lead, claims)


def _lead_length(words: Words) -> int:
    texts = [word.text for word in words]
    at = 0
    while at < len(texts) and texts[at] in known.OPENERS:
        end = next((n for n in range(at, len(texts)) if texts[n] in (",", "then")), None)
        if end is None:
            raise Unsafe("its condition has no clear end")
        at = end + 1
    at += texts[at : at + 1] in (["then"], ["and"])
    rest = words[at:]
    verb = main_verb(rest)
    if verb is None or not (base := base_form(rest[verb].text)):
        return at
    if base in known.REPORTING and texts[at + verb + 1 : at + verb + 2] == ["that"]:
        return at + verb + 2
    if base in known.PROVING and main_verb(rest[verb + 1 :]) is not None:
        return at + verb + 1
    return at


def _segments(words: Words, starts: Collection[int]) -> Iterator[tuple[Words, Words]]:
    """The stretches between commas and the "and"s that may join claims, each after its joiner."""
    joiner: list[Word] = []
    segment: list[Word] = []
    for at, word in enumerate(words):
        joins = word.text == ","
        if word.text == "and":
            rest = split_at(words[at + 1 : at + 30], {","})[0]
            opens = bool(rest) and (rest[0].start in starts or _surely_opens(rest))
            # Before its verb, an "and" is part of the subject.
            whole = main_verb(segment) is not None or leading_verb(segment) is not None
            joins = not segment or (opens and whole)
        if not joins:
            segment.append(word)
            continue
        if segment:
            yield joiner, segment
            joiner, segment = [], []
        joiner.append(word)
    if segment:
        yield joiner, segment


def _surely_opens(words: Words) -> bool:
    """Whether a claim starts here even if the model did not mark one."""
    verb = leading_verb(words)
    if verb is not None and has(words[verb + 1 :][:1], known.DETERMINERS):
        return True
    return words[0].text in known.DETERMINERS and is_plain_clause(words)


def _first_claim(words: Words) -> Claim | None:
    if words and words[0].text in known.WORK and not is_plain_clause(words) and len(words) > 1:
        return Claim("order", words, 0)
    verb = main_verb(words)
    if verb is None or words[0].text in known.MODALS or _opens_with_verb(words):
        return None
    return Claim("clause", words, verb)


def _opens_with_verb(words: Words) -> bool:
    """ "Shows the error counts" has no subject, though "Logs contain the id" has."""
    verb = leading_verb(words)
    return verb is not None and main_verb(words) != verb + 1 and not _has_auxiliary(words)


def _has_auxiliary(words: Words) -> bool:
    verb = main_verb(words)
    return verb is not None and words[verb].text in known.AUXILIARIES and verb <= 3


def _later_claim(words: Words, previous: Claim, starts: Collection[int]) -> Claim | None:
    """The claim that `words` are, or None if they go on with the previous one."""
    if not words:
        raise Unsafe(NO_SENTENCE)
    if words[0].text == "or":
        if has(previous.words, {","}) and main_verb(words[1:]) is leading_verb(words[1:]) is None:
            return None
        raise Unsafe('"or" ties its parts together')
    if words[0].start not in starts and not _surely_opens(words) and not is_plain_clause(words):
        return None
    opening, verb = leading_verb(words), main_verb(words)
    if verb is not None and not _opens_with_verb(words):
        if opening is not None and not is_plain_clause(words) and previous.kind != "clause":
            raise Unsafe(NO_SENTENCE)
        return Claim("clause", words, verb)
    if opening is None and _continues_as_verb(words, previous):
        opening = 0
    if opening is None:
        return None
    # "Names in cyan, tags in yellow" is a list of things.
    bare_subject = (previous.subject or previous.words)[0].text not in known.DETERMINERS
    if bare_subject and all(
        has(pair, {"in"}) for pair in (previous.words[previous.verb :][:2], words[:2])
    ):
        raise Unsafe(NO_SENTENCE)
    if previous.kind == "order":
        if words[opening].text not in known.WORK:
            raise Unsafe("its parts may be the steps of one check")
        return Claim("order", words, opening)
    return Claim("predicate", words, opening, _subject_for(words[opening].text, previous))


def _continues_as_verb(words: Words, previous: Claim) -> bool:
    """After "pans with one finger" no list of things can follow, so "tilts with two" is a verb."""
    openings = (previous.words[previous.verb :][:2], words[:2])
    subject = previous.subject or previous.words
    return subject[0].text in known.DETERMINERS and all(
        len(pair) == 2 and is_plural(pair[0].text) and pair[1].text in known.PREPOSITIONS - {"of"}
        for pair in openings
    )


def _subject_for(verb: str, previous: Claim) -> Words:
    """The words of the previous claim that a predicate with this verb goes on from."""
    earlier = previous.words[previous.verb].text
    subject = [*previous.subject] or [*previous.words[: previous.verb]]
    if is_adverb(subject[-1].text) and len(subject) > 1:
        subject.pop()
    bare = is_bare_verb(verb)
    if earlier in known.MODALS and bare and previous.kind != "clause":
        raise Unsafe(NO_SENTENCE)
    if earlier in ("can", "may") and bare and is_plural(subject[-1].text):
        # "Links can be shared and expire daily": they can expire, or they do?
        raise Unsafe(f'"{earlier}" may apply to more than one claim')
    if earlier in known.MODALS:  # "Must log it and retry": the modal goes along.
        return previous.words[: previous.verb + 1] if bare else subject
    if subject[-1].text in known.MODALS:
        return subject if bare else subject[:-1]
    if verb in known.MODALS or is_singular_verb(earlier) == is_singular_verb(verb):
        return subject
    raise Unsafe(NO_SENTENCE)


def _require_closed_list(claim: Claim) -> None:
    """After "shows A, B", B may as well open the next claim's subject, or be a claim itself."""
    items = split_at(claim.words, {","})
    if not is_closed_list(claim.words):
        raise Unsafe("it is not clear where a claim ends")
    for item in items[1:]:
        if item and item[0].text in known.OPENERS | known.RELATIVES:
            raise Unsafe("it is not clear which claims a phrase applies to")
