"""Just enough grammar to tell a clause from a predicate, and both from an item of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from briefc.fixing import vocabulary as known
from briefc.text import fold, prose

NAME = "<name>"  # code, a quotation or an address
NUMBER = "<number>"
_FUNCTION_WORDS = (
    known.DETERMINERS | known.PREPOSITIONS | known.RELATIVES | {"and", "or", ",", "'s", "this"}
)


class Unsafe(Exception):
    """Splitting could change the meaning. The message says why."""


class Word(NamedTuple):
    text: str  # in lower case
    start: int
    end: int


Words = Sequence[Word]


def read_words(text: str) -> list[Word]:
    """The words and punctuation outside brackets and emphasis marks."""
    from briefc.tokens import english  # The rest of this module is used without spaCy.

    masked, plain = prose(text), fold(text)
    spaced = re.sub(r"(?<!\w)_+|_+(?!\w)|\*|~~", lambda mark: " " * len(mark[0]), masked)
    words: list[Word] = []
    depth = 0
    # spaCy would read "8)" and "):" as faces, and the end of "in 2 s." as an initial.
    for piece in re.finditer(r"[()\[\]{};]|(?:[^()\[\]{};.]|(?<!\d \w)\.)+|\.", spaced):
        if piece[0] in "()[]{}":
            depth += 1 if piece[0] in "([{" else -1
            if depth < 0:
                break
            continue
        for token in () if depth else english().tokenizer(piece[0]):
            start = piece.start() + token.idx
            end = start + len(token)
            if words and words[-1].end == start and {masked[start - 1], token.text} & {"-", "/"}:
                start = words.pop().start
            if masked[start:end] != plain[start:end]:
                words.append(Word(NAME, start, end))
            elif not token.is_space:
                number = token.like_num and masked[start].isdigit()
                words.append(Word(NUMBER if number else masked[start:end].lower(), start, end))
    if depth:
        raise Unsafe("its brackets do not pair up")
    return words


def has(words: Words, any_of: frozenset[str] | set[str]) -> str | None:
    return next((word.text for word in words if word.text in any_of), None)


def condition(words: Words) -> str | None:
    """The word that makes these words conditional, if there is one."""
    for word, following in pairwise(words):
        if word.text == "on" and following.text in ("any", "error", "failure", "timeout"):
            return f"on {following.text}"
    # "Expires after 30 minutes" is a duration.
    plain = (w for at, w in enumerate(words) if not has(words[at + 2 : at + 3], known.DURATIONS))
    return has(list(plain), known.CONDITIONS)


def base_form(word: str) -> str | None:
    """The known verb that `word` is a present form of."""
    word = word.removeprefix("re-")
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    return next((form for form in forms if form in known.VERBS), None)


def is_bare_verb(word: str) -> bool:
    """Whether it has the form that follows "must", as "log" and "re-run" have."""
    return base_form(word) == word.removeprefix("re-")


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "sis", "'s"))


def is_singular_verb(word: str) -> bool:
    return word in ("is", "was", "has", "does") or is_plural(word)


def is_adverb(word: str) -> bool:
    return word in known.ADVERBS or (word.endswith("ly") and word not in known.VERBS)


def leading_verb(words: Words) -> int | None:
    """Where the verb is, if `words` open with one and go on: "still logs the error"."""
    at = int(len(words) > 1 and is_adverb(words[0].text))
    if len(words) < at + 2:
        return at if words and base_form(words[at].text) in known.WITHOUT_OBJECT else None
    verb, following = words[at].text, words[at + 1].text
    if verb in known.AUXILIARIES:
        return at
    if following in known.AUXILIARIES | {"of", "and", "or"}:
        return None
    return at if base_form(verb) or _unknown_verb(words, at) else None


def main_verb(words: Words) -> int | None:
    """Where the verb is, if `words` are a subject and what is said of it."""
    if not words or words[0].text in known.OPENERS | known.PREPOSITIONS | {"and", "or"}:
        return None
    for at in range(1, min(len(words), 14)):
        word = words[at].text
        if word in known.RELATIVES | known.CONDITIONS | {":"}:
            return None
        if word == "," or not is_closed_list(words[:at]):
            continue
        if _can_be_verb(words, at) and (word in known.AUXILIARIES or not _is_noun(words, at)):
            # "X and the log shows Y" is the end of a list and then a clause.
            return None if has(words[:at], {"and"}) and is_singular_verb(word) else at
    return None


def is_closed_list(words: Words) -> bool:
    """Whether "and" or "or" follows the last comma, if there is one."""
    last = next((w.text for w in reversed(words) if w.text in (",", "and", "or")), "and")
    return last != ","


def is_plain_clause(words: Words) -> bool:
    """Whether no reading makes a noun of the verb, as one does in "the error counts by day"."""
    at = main_verb(words)
    if at is None:
        return False
    if words[at].text in known.AUXILIARIES or at + 1 == len(words):
        return True
    return words[at + 1].text in known.DETERMINERS | {NAME, NUMBER}


def _can_be_verb(words: Words, at: int) -> bool:
    word, before = words[at].text, words[at - 1].text
    if is_adverb(before) and at > 1:
        before = words[at - 2].text
    if word in known.AUXILIARIES:
        return before not in _FUNCTION_WORDS - {"this", "both", "each", "all"}
    no_subject = at == 1 and (before == NUMBER or is_adverb(before))
    if before in _FUNCTION_WORDS or no_subject or before.endswith("ed"):
        return False
    base = base_form(word)
    if base is None:
        return not is_plural(before) and (_unknown_verb(words, at) or _only_verb(words, at))
    if at + 1 == len(words):
        return base in known.INTRANSITIVE and _agrees(words, at, before)
    return words[at + 1].text != "of" and _agrees(words, at, before)


def _agrees(words: Words, at: int, before: str) -> bool:
    subject = words[:at]
    head = next((a.text for a, b in zip(subject, words[1:], strict=False) if _ends_head(b)), before)
    if is_singular_verb(words[at].text):
        return not is_plural(head) or words[0].text.endswith("ing")
    return is_plural(head) or bool(has(subject, {"and"}))


def _ends_head(word: Word) -> bool:
    return word.text in known.PREPOSITIONS


def _unknown_verb(words: Words, at: int) -> bool:
    """An unlisted word in -s is a verb when an object follows: "overlays the map"."""
    word = words[at].text
    takes_object = at + 1 < len(words) and words[at + 1].text in known.DETERMINERS
    is_other = word in _FUNCTION_WORDS or word in ("plus", "always", "towards", "besides")
    return takes_object and word.isalpha() and is_plural(word) and not is_other


def _only_verb(words: Words, at: int) -> bool:
    """In "the map pans with one finger", no other word could be the verb."""
    following = [word.text for word in words[at + 1 :]]
    return (
        at == 2
        and words[0].text in ("the", "each", "every")
        and is_plural(words[at].text)
        and bool(known.PREPOSITIONS.difference(["of", "for"]).intersection(following[:1]))
        and not any(word in known.AUXILIARIES or base_form(word) for word in following)
    )


def _is_noun(words: Words, at: int) -> bool:
    """In "the error logs contain ids", the next word is the verb."""
    if at + 1 == len(words):
        return False
    following = words[at + 1].text
    if following in known.AUXILIARIES:
        return True
    if not is_plural(words[at].text) or base_form(following) != following:
        return False
    # "The page shows search results" has the same shape, so only a sure object decides.
    after = words[at + 2].text if at + 2 < len(words) else None
    ends = after is None and following in known.INTRANSITIVE
    return ends or after in known.DETERMINERS | {NAME, NUMBER} or following in known.NEVER_NOUNS
