"""What ties claims together, so that apart they would say something else."""

from collections.abc import Sequence
from itertools import pairwise

from briefc.fixing import vocabulary as known
from briefc.fixing.claims import NO_SENTENCE, Claim, Sentence
from briefc.fixing.grammar import (
    NUMBER,
    Unsafe,
    base_form,
    condition,
    has,
    is_bare_verb,
    is_plural,
    leading_verb,
    main_verb,
)
from briefc.fixing.pointers import pointers
from briefc.fixing.scenes import require_no_scene


def require_independence(sentences: Sequence[Sentence]) -> None:
    """Raise `Unsafe` unless every claim means the same alone, with its lead and subject."""
    claims = [claim for sentence in sentences for claim in sentence.claims]
    for earlier, later in pairwise(sentences):
        if earlier.lead and not later.lead:
            raise Unsafe("its opening may apply to some claims or to all")
    for sentence in sentences:
        _check_conditions(sentence.claims)
        for previous, claim in pairwise(sentence.claims):
            if claim.kind == "predicate":
                _check_shared_subject(previous, claim)
    for claim in claims:
        _check_joining_words(claim)
    leads = [sentence.lead for sentence in sentences for _ in sentence.claims]
    for at in range(1, len(claims)):
        if pointer := next(pointers(leads[at], claims[at], claims[:at]), None):
            raise Unsafe(f'"{pointer}" points at another claim')
    require_no_scene(claims, led=all(leads))
    for sentence in sentences[1:]:
        if pointer := has(sentence.lead, known.POINTERS):
            raise Unsafe(f'"{pointer}" points at another claim')


def _check_joining_words(claim: Claim) -> None:
    words = claim.words
    if words[0].text == "plus" or words[-1].text == "well":
        raise Unsafe("one of its parts only adds to another")
    for at, word in enumerate(words):
        following = words[at + 1 :][:30]
        if word.text in known.TIES and not (word.text == "instead" and has(following[:1], {"of"})):
            raise Unsafe(f'"{word.text}" ties its parts together')
        if word.text in (":", "—", "–", "--", "-", "→", "->", "=>", "?"):
            raise Unsafe(f'it is not clear how far "{word.text}" reaches')
        offers_choice = word.text == "or" and at > claim.verb
        if offers_choice and (main_verb(following) or leading_verb(following) is not None):
            raise Unsafe('"or" ties its parts together')


def _check_conditions(claims: Sequence[Claim]) -> None:
    conditions = [condition(claim.words) for claim in claims]
    for at, word in enumerate(conditions):
        # Between clauses a condition belongs to its own; at either end it may cover them all.
        enclosed = at > 0 and (at + 1 < len(claims) or word in ("until", "before"))
        own = enclosed and all(claim.kind == "clause" for claim in claims[at : at + 2])
        if word and not own and not all(conditions):
            raise Unsafe(f'"{word}" may apply to more than one claim')
    last = has(claims[-1].words, known.FAR_REACHING)
    if last and claims[1:] and not any(has(c.words, known.FAR_REACHING) for c in claims[:-1]):
        raise Unsafe(f'"{last}" may apply to more than one claim')
    for previous, claim in pairwise(claims):
        said = previous.words[previous.verb :]
        reports = base_form(said[0].text) in known.REPORTING and main_verb(said[1:]) is not None
        embedded = has(said, known.RELATIVES)
        if embedded or (reports and claim.kind == "clause" and has(said[1:], known.AUXILIARIES)):
            raise Unsafe("a claim may belong to a clause inside the one before it")


def _check_shared_subject(previous: Claim, claim: Claim) -> None:
    subject = claim.subject
    around_verb = previous.words[max(0, previous.verb - 1) : previous.verb + 2]
    verb = claim.words[claim.verb].text
    # "Does not log, and exits 0" is plain; "does not log, store or send" is not.
    stops_there = has(around_verb, known.AUXILIARIES) and not is_bare_verb(verb)
    negation = has(subject, known.NEGATIONS) or has(around_verb, known.NEGATIONS - {"no"})
    if negation and (has(subject, known.NEGATIONS) or not stops_there):
        raise Unsafe(f'"{negation}" may apply to more than one claim')
    if subject[0].text in known.SOME | {NUMBER, "there"} or has(subject, {"or"}):
        raise Unsafe("its claims must hold for one and the same thing")
    if (
        len(subject) == 1
        and base_form(subject[0].text)
        and is_plural(subject[0].text)
        and is_plural(verb)
    ):
        raise Unsafe(NO_SENTENCE)  # In "uses MUST, has tests" the subject found is a verb.
    earlier = base_form(previous.words[previous.verb].text)
    checks_outcome = base_form(verb) in known.PROVING and earlier not in known.REPORTING
    if subject[-1].text in known.PEOPLE or checks_outcome or base_form(verb) == "wait":
        raise Unsafe("its parts may be the steps of one check")
    if is_bare_verb(verb) and has(previous.words[previous.verb :], {"to"}):
        raise Unsafe("a claim may belong to a clause inside the one before it")
    if [word.text for word in claim.words[claim.verb + 1 :]] in (["back"], ["out"], ["again"]):
        raise Unsafe("one of its parts only follows from another")
    last = previous.words[-1].text
    alone = len(previous.words) == previous.verb + 1 and base_form(last) not in known.WITHOUT_OBJECT
    borrows = (
        base_form(verb) in known.NEED_OBJECT
        and has(claim.words[claim.verb + 1 :][:1], known.PREPOSITIONS)
        and not has(previous.words[previous.verb + 1 :][:1], known.PREPOSITIONS)
    )
    if alone or borrows or last in known.PREPOSITIONS:
        raise Unsafe("its verbs may share one object")
