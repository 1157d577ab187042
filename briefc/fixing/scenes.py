"""A scene that one claim sets without saying so, and that the claims after it would lose."""

from collections.abc import Sequence
from itertools import pairwise

from briefc.fixing import vocabulary as known
from briefc.fixing.claims import Claim
from briefc.fixing.grammar import NAME, NUMBER, Unsafe, Words, base_form, condition, has, is_plural

_AFTER_FIRST = "later claims may depend on what happens in the first"


def require_no_scene(claims: Sequence[Claim], led: bool) -> None:
    """`led` says that an opening condition, which every part repeats, gives the scene."""
    first = claims[0]
    for previous, claim in pairwise(claims):
        opener = claim.words[0].text
        participle = opener.endswith("ing") and has(claim.words[1:2], known.DETERMINERS)
        if participle and not _is_event(first):  # ", proving the gap is closed"
            raise Unsafe(f'"{opener}" draws one claim from another')
        if (
            _verb(claim) in known.CHANGES
            and _names_threshold(first)
            and not _names_threshold(claim)
        ):
            raise Unsafe("the first claim's threshold may say when the others happen")
        if claim.kind == "clause":
            _check_clause(first, previous, claim)
            if not led and not _is_about_project(claim):
                _check_unled_clause(first, claim)
        elif claim.kind == "order":
            _check_order(first, claim)
        else:
            _check_predicate(first, claim)


def _check_order(first: Claim, claim: Claim) -> None:
    """After "Remove `--old`", "migrate the callers" means its callers."""
    vague = has(_said(claim)[:1], {"the"}) and not has(claim.words, {NAME} | known.PROJECT_PARTS)
    if vague and has(first.words, {NAME}):
        raise Unsafe("later claims may be about the code that the first one names")


def _check_predicate(first: Claim, claim: Claim) -> None:
    if _verb(first) in known.ENDINGS and has(_said(first)[:1], {"at", "on"}):
        raise Unsafe(_AFTER_FIRST)
    if has(_said(first)[:1], {"each", "every"}) and has(_said(claim)[:1], {"a", "an"}):
        # "Defines each term and gives an example": one, or one for each?
        raise Unsafe(f'"{_said(first)[0].text}" may apply to more than one claim')
    if (occasion := _occasion(first)) and not _occasion(claim):
        raise Unsafe(f'"{occasion}" may apply to more than one claim')


def _check_clause(first: Claim, previous: Claim, claim: Claim) -> None:
    """A claim with a subject of its own repeats nothing of the first."""
    if _is_event(first) and not _is_event(claim) and not _is_about_project(claim):
        raise Unsafe(_AFTER_FIRST)
    if _verb(previous) in known.ACTIONS and has(claim.words, known.AFTERMATH):
        raise Unsafe("a claim may depend on what happens in the one before it")
    about_code = first.words[0].text == NAME and claim.words[0].text != NAME
    if about_code and (word := has([*_subject(claim), claim.words[-1]], known.UNANCHORED)):
        raise Unsafe(f'"{word}" points at another claim')


def _check_unled_clause(first: Claim, claim: Claim) -> None:
    if _only_carries_on(claim):
        raise Unsafe(_AFTER_FIRST)
    if has(_subject(claim), {NAME}) or _is_event(first):
        return
    if _is_habit(first) or (first.words[0].text == NAME and _verb(first) in known.RUNS):
        raise Unsafe(_AFTER_FIRST)
    if not _is_general(claim) or _denies_state(claim):
        return
    # After "The rota is posted", "swaps are recorded" means its swaps. A checklist whose claims
    # are all general, as in "Fonts are embedded, links are blue", has no such topic.
    has_topic = (not _is_general(first) and _verb(first) not in known.GATES) or _is_per_item(first)
    opener = claim.words[0].text
    if has_topic or opener.endswith("ed") or opener in known.INDEFINITES:
        raise Unsafe("later claims may be only about what the first one names")


def _subject(claim: Claim) -> Words:
    return claim.words[: claim.verb]


def _verb(claim: Claim) -> str | None:
    return base_form(claim.words[claim.verb].text)


def _said(claim: Claim) -> Words:
    return claim.words[claim.verb + 1 :]


def _is_general(claim: Claim) -> bool:
    """ "Errors" and "no row" do not say which, as "the log", "each row" and a name do."""
    return claim.words[0].text not in ("the", "each", "every") and not has(_subject(claim), {NAME})


def _denies_state(claim: Claim) -> bool:
    """ "No row is empty" can be checked on the whole result, whatever came before it."""
    return claim.words[0].text == "no" and claim.words[claim.verb].text in ("is", "are", "has")


def _is_per_item(claim: Claim) -> bool:
    """As in "Tests run on each push"."""
    pairs = pairwise(word.text for word in claim.words)
    return any(a in ("on", "in", "for") and b in ("each", "every") for a, b in pairs)


def _is_about_project(claim: Claim) -> bool:
    """The README and the test suite are the same things in any scene."""
    return bool(has(_subject(claim)[-1:], known.PROJECT_PARTS))


def _only_carries_on(claim: Claim) -> bool:
    """ "The form stays editable": through what? "Stays under 5 MB" is a plain limit."""
    measured = has(_said(claim), {NUMBER}) or condition(claim.words)
    return _verb(claim) in ("stay", "remain") and not measured


def _is_habit(claim: Claim) -> bool:
    """ "Late returns raise a fee" and "Rows over the limit are cut" tell what happens each time."""
    if claim.kind == "order":  # What follows an order describes its result.
        return True
    if _tells_how_it_is_done(claim):
        return True
    subject = _subject(claim)
    if subject[0].text in {NAME} | known.DETERMINERS - {"a", "an"}:
        return False
    states = claim.words[claim.verb].text in known.AUXILIARIES - known.MODALS
    acts = not states and _verb(claim) not in known.GATES and not _is_about_project(claim)
    return acts or bool(has(subject, known.PREPOSITIONS - {"of"}))


def _tells_how_it_is_done(claim: Claim) -> bool:
    """ "Rates are fetched at noon" opens a process, where "Fonts are embedded" is only a state."""
    said = [word.text for word in _said(claim)]
    passive = claim.words[claim.verb].text in ("is", "are") and len(said) > 2
    return passive and (said[0].endswith("ed") or said[0] in known.PARTICIPLES)


def _occasion(claim: Claim) -> str | None:
    """ "At login" or "for valid input", which may say when the other claims hold too."""
    texts = [word.text for word in _said(claim) if word.text not in ("a", "an", "the")]
    occasions = (
        f"{before} {word}"
        for before, word in pairwise(texts)
        if before in ("at", "for", "on", "with") and word in known.EVENTS | known.MOMENTS
    )
    return next(occasions, None)


def _names_threshold(claim: Claim) -> bool:
    pairs = pairwise(word.text for word in claim.words)
    return any(
        word in known.THRESHOLDS and (after == NUMBER or after[0].isdigit())
        for word, after in pairs
    )


def _names_act(claim: Claim) -> bool:
    """By one bare noun, as in "Logout wipes the keys" or "Renewal extends the loan"."""
    noun = claim.words[0].text
    bare = claim.verb == 1 and noun.isalpha() and not is_plural(noun)
    return (
        bare and noun not in (NAME, "it", "there") and not has(claim.words[1:2], known.AUXILIARIES)
    )


def _is_event(claim: Claim) -> bool:
    """ "Pressing Esc closes it" and "a failed upload is retried" set a scene."""
    subject = _subject(claim)
    if claim.kind != "clause" or not subject:
        return False
    opener = subject[0].text
    described = any(w.text in known.EVENTS or w.text.endswith("ed") for w in subject[:-1])
    acting = any(
        word.text.endswith("ing") and after.text in known.DETERMINERS
        for word, after in pairwise(subject)
    )
    return bool(
        _names_act(claim)
        or acting
        or (opener.endswith("ing") and len(subject) > 1 and opener not in ("missing", "existing"))
        or (opener in ("a", "an") and described)
        or subject[-1].text in known.PEOPLE
        or has(subject, {"with", "without"})
        or condition(claim.words)
    )
