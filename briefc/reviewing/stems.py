"""Compare sentences by what they are about."""

import re

from briefc.text import gist

_EMPTY = (
    "a an the and or of to for in on at by with from is are was were be has have it its up that"
)
_EMPTY_WORDS = frozenset(_EMPTY.split())


def stems(text: str) -> set[str]:
    """The content words, cut so that "caching", "cached" and "caches" are one."""
    words = set(re.findall(r"[^\W_]+", gist(text))) - _EMPTY_WORDS
    cut = (re.sub(r"(?<=\w{3})(?:ations?|ing|ie[ds]|e[ds]|[sey])$", "", word) for word in words)
    return {re.sub(r"([a-z])\1$", r"\1", word) for word in cut}
