"""What ties claims together, so that apart they would say something else."""

from collections.abc import Sequence
from itertools import pairwise

from briefc.fixing import vocabulary as known
from briefc.fixing.claims import NO_SENTENCE, Claim, Sentence
from briefc.fixing.grammar import (
    NAME,
    NUMBER,
    Unsafe,
    Words,
    base_form,
    has,
    is_plural,
    leading_verb,
    main_verb,
)

_IDIOMS = {("there", "is"), ("there", "are"), ("that", "is"), ("that", "are"), ("that", "has")}
_EXPLAINING = ("describe", "document", "explain", "mention")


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
    for position, claim in enumerate(claims[1:], 1):
        if not antecedent(claim, claims[:position]):
            _check_pointers(claim)
        opener = claim.words[0].text
        participle = opener.endswith("ing") and has(claim.words[1:2], known.DETERMINERS)
        if participle and not _is_event(claims[0]):  # ", proving the gap is closed"
            raise Unsafe(f'"{opener}" draws one claim from another')
        if claim.kind == "clause" and _is_event(claims[0]) and not _is_event(claim):
            raise Unsafe("later claims may depend on what happens in the first")
        changes = base_form(claim.words[claim.verb].text) in known.CHANGES
        if changes and _names_threshold(claims[0]) and not _names_threshold(claim):
            raise Unsafe("the first claim's threshold may say when the others happen")
    for previous, claim in pairwise(claims):
        acts = base_form(previous.words[previous.verb].text) in known.ACTIONS
        if acts and claim.kind == "clause" and has(claim.words, known.AFTERMATH):
            raise Unsafe("a claim may depend on what happens in the one before it")
        about_code = claims[0].words[0].text == NAME and claim.words[0].text != NAME
        edges = [*claim.words[: claim.verb], claim.words[-1]]
        if about_code and claim.kind == "clause" and (word := has(edges, known.UNANCHORED)):
            raise Unsafe(f'"{word}" points at another claim')
    for sentence in sentences[1:]:
        if pointer := has(sentence.lead, known.POINTERS):
            raise Unsafe(f'"{pointer}" points at another claim')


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
        or has(claim.words[:-1], known.POINTERS | {"its", "their"})
        or any(other.words[-1].text != "them" for other in earlier[1:])
    ):
        return ()
    if pronoun == "it" and base_form(claim.words[claim.verb].text) in _EXPLAINING:
        return first.words
    return thing if pronoun == "them" else ()


def _names_threshold(claim: Claim) -> bool:
    pairs = pairwise(word.text for word in claim.words)
    return any(
        word in known.THRESHOLDS and (after == NUMBER or after[0].isdigit())
        for word, after in pairs
    )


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
    conditions = [_condition(claim.words) for claim in claims]
    for at, condition in enumerate(conditions):
        # Between clauses a condition belongs to its own; at either end it may cover them all.
        enclosed = at > 0 and (at + 1 < len(claims) or condition in ("until", "before"))
        own = enclosed and all(claim.kind == "clause" for claim in claims[at : at + 2])
        if condition and not own and not all(conditions):
            raise Unsafe(f'"{condition}" may apply to more than one claim')
    last = has(claims[-1].words, known.FAR_REACHING)
    if last and claims[1:] and not any(has(c.words, known.FAR_REACHING) for c in claims[:-1]):
        raise Unsafe(f'"{last}" may apply to more than one claim')
    for previous, claim in pairwise(claims):
        said = previous.words[previous.verb :]
        reports = base_form(said[0].text) in known.REPORTING and main_verb(said[1:]) is not None
        embedded = has(said, known.RELATIVES)
        if embedded or (reports and claim.kind == "clause" and has(said[1:], known.AUXILIARIES)):
            raise Unsafe("a claim may belong to a clause inside the one before it")


def _condition(words: Words) -> str | None:
    for word, following in pairwise(words):
        if word.text == "on" and following.text in ("any", "error", "failure", "timeout"):
            return f"on {following.text}"
    # "Expires after 30 minutes" is a duration.
    plain = (w for at, w in enumerate(words) if not has(words[at + 2 : at + 3], known.DURATIONS))
    return has(list(plain), known.CONDITIONS)


def _check_shared_subject(previous: Claim, claim: Claim) -> None:
    subject = claim.subject
    around_verb = previous.words[max(0, previous.verb - 1) : previous.verb + 2]
    verb = claim.words[claim.verb].text
    # "Does not log, and exits 0" is plain; "does not log, store or send" is not.
    stops_there = has(around_verb, known.AUXILIARIES) and base_form(verb) != verb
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
    if subject[-1].text in known.PEOPLE or checks_outcome:
        raise Unsafe("its parts may be the steps of one check")
    if base_form(verb) == verb and has(previous.words[previous.verb :], {"to"}):
        raise Unsafe("a claim may belong to a clause inside the one before it")
    if [word.text for word in claim.words[claim.verb + 1 :]] in (["back"], ["out"], ["again"]):
        raise Unsafe("one of its parts only follows from another")
    last = previous.words[-1].text
    alone = len(previous.words) == previous.verb + 1 and base_form(last) not in known.WITHOUT_OBJECT
    if alone or last in known.PREPOSITIONS:
        raise Unsafe("its verbs may share one object")


def _check_pointers(claim: Claim) -> None:
    words = claim.words
    pointer = has(words, known.POINTERS)
    if claim.kind == "clause":
        # In "each row shows its currency" the owner is the claim's own subject.
        owns = words[0].text in ("each", "every", "all")
        pointer = pointer or has(words[: claim.verb if owns else None], {"its", "their"})
        pointer = pointer or has(words[: claim.verb], {"both", "none", "neither"})
    if claim.verb == 1 and claim.kind == "clause" and words[0].text.endswith("ing"):
        pointer = words[0].text  # "Declining falls back": declining what?
    for word, following in zip(words, [*words[1:], None], strict=True):
        # "Each" or "one" with no noun of its own; "that" before a noun.
        bare = following is None or following.text in known.PREPOSITIONS | known.AUXILIARIES
        counts = word.text in ("each", "one", "both", "all", "any", "none", "there", "that")
        if counts and bare and (word.text, following and following.text) not in _IDIOMS:
            pointer = word.text
    for before, word in pairwise(words):
        if word.text == "that" and (
            before.text in known.PREPOSITIONS or before == words[claim.verb]
        ):
            pointer = word.text
    if words[-1].text in known.ELLIPTICAL and has(words[-3:], {"the"}):
        pointer = words[-1].text
    for word, following in pairwise(words):
        if word.text in ("any", "all", "one", "each") and following.text in known.RELATIVES:
            pointer = word.text
    if pointer:
        raise Unsafe(f'"{pointer}" points at another claim')


def _names_act(claim: Claim) -> bool:
    """By one bare noun, as in "Logout wipes the keys" or "Renewal extends the loan"."""
    noun = claim.words[0].text
    bare = claim.verb == 1 and noun.isalpha() and not is_plural(noun)
    return (
        bare and noun not in (NAME, "it", "there") and not has(claim.words[1:2], known.AUXILIARIES)
    )


def _is_event(claim: Claim) -> bool:
    """ "Pressing Esc closes it" and "a failed upload is retried" set a scene."""
    subject = claim.words[: claim.verb]
    if claim.kind != "clause" or not subject:
        return False
    opener = subject[0].text
    described = any(w.text in known.EVENTS or w.text.endswith("ed") for w in subject[:-1])
    return bool(
        _names_act(claim)
        or (opener.endswith("ing") and len(subject) > 1 and opener not in ("missing", "existing"))
        or (opener in ("a", "an") and described)
        or subject[-1].text in known.PEOPLE
        or has(subject, {"with", "without"})
        or _condition(claim.words)
    )
