"""spaCy's blank English pipeline. Importing it takes most of a second, so import this late."""

from functools import cache

import spacy
from spacy.language import Language


@cache
def english() -> Language:
    return spacy.blank("en")
