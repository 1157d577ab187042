"""What the model reports."""

from typing import NamedTuple

# In the order of the network's outputs.
LABELS = ("score", "chain", "feel", "no_evidence")

Span = tuple[int, int]


class Fault(NamedTuple):
    """A wording fault at or above its warning threshold."""

    label: str
    probability: float
    certain: bool
    """Whether the probability reaches the error threshold."""
    spans: tuple[Span, ...]
    """Offsets in the text as given: taste words, grading phrase, or each claim of a chain."""
