"""Figures on the held-back rows, weighted to resemble the published strata of the test set."""

from collections import Counter

import numpy as np

from briefc.wording.fault import LABELS
from training.corpus import UNSURE, Row

STRATA = {"random": 840, "drafted": 230, "many-clauses": 182, "score-words": 90, "buildout": 21}
# A cut has to lie well above the probability at which the graph stops early.
CUTS = np.arange(0.25, 0.96, 0.01)


class Scorer:
    """Scores flags, a boolean for each row and label. Unsure labels are left out."""

    def __init__(self, rows: list[Row]) -> None:
        sizes = Counter(row.stratum for row in rows)
        self._weights = np.array([STRATA[row.stratum] / sizes[row.stratum] for row in rows])
        labels = np.array([[row.labels[label] for label in LABELS] for row in rows])
        self.true = labels == 1
        self.judged = labels != UNSURE
        self._sound = ~labels.any(1)

    def _count(self, flags: np.ndarray) -> np.ndarray:
        return self._weights @ (flags & self.judged)

    def f1(self, flags: np.ndarray) -> np.ndarray:
        return 2 * self._count(flags & self.true) / (self._count(flags) + self._count(self.true))

    def precision(self, flags: np.ndarray) -> float:
        return self._count(flags & self.true).sum() / max(self._count(flags).sum(), 1e-9)

    def recall(self, flags: np.ndarray) -> float:
        return self._count(flags & self.true).sum() / self._count(self.true).sum()

    def sound_share(self, flags: np.ndarray) -> float:
        return self._weights @ (flags.any(1) & self._sound) / (self._weights @ self._sound)


def summary(rows: list[Row], probabilities: np.ndarray) -> str:
    scorer = Scorer(rows)
    at_half = scorer.f1(probabilities >= 0.5)
    best = np.max([scorer.f1(probabilities >= cut) for cut in CUTS], 0)
    return f"F1 at 0.5 {at_half.round(3)}, at best {best.round(3)}, mean {best.mean():.3f}"
