"""What the network should output for a row, and how much each output counts."""

from typing import NamedTuple

import torch
from torch import Tensor

from briefc.wording.fault import LABELS
from training.corpus import UNSURE, Row
from training.tagger import MARKS, Prediction

POSITIVE_WEIGHT = torch.tensor([2.0, 2.0, 1.5, 1.0])
UNSURE_WEIGHT = 0.5
# The corpus's own labels are the standard; those added here only imitate them.
STRATUM_WEIGHT = {
    "extra": 0.7,
    "written": 0.7,
    "spec": 0.7,
    "joined": 0.4,
    "drafted": 1.5,
    "buildout": 2.0,
}
USUAL_TEACHER_SHARE = 0.6
# These sentences were written to be clear cases, so their own labels count for more.
TEACHER_SHARE = {"written": 0.35, "drafted": 0.35}
# A teacher is overconfident on its own training rows; softening brings out how it ranks them.
TEMPERATURE = 1.5


class Target(NamedTuple):
    labels: Tensor
    label_weights: Tensor
    marks: Tensor
    mark_weights: Tensor


def target(row: Row, teacher: Prediction | None) -> Target:
    labels = torch.tensor([row.labels.get(label, 0.0) for label in LABELS])
    known = torch.tensor([label in row.labels for label in LABELS])
    marks, marked = _marks(row)
    if teacher is None:
        weights = torch.where(labels == 1, POSITIVE_WEIGHT, 1.0)
        weights = torch.where(labels == UNSURE, UNSURE_WEIGHT, weights) * known
        return Target(labels, weights * STRATUM_WEIGHT.get(row.stratum, 1.0), marks, marked.float())
    share = torch.where(known, TEACHER_SHARE.get(row.stratum, USUAL_TEACHER_SHARE), 1.0)
    labels = torch.lerp(labels, (teacher.labels / TEMPERATURE).sigmoid(), share)
    seen = len(teacher.marks)
    marks = torch.where(marked[:seen], marks[:seen], teacher.marks.sigmoid())
    return Target(labels, torch.ones_like(labels), marks, torch.ones_like(marks))


def _marks(row: Row) -> tuple[Tensor, Tensor]:
    """Each word's marks, and which of them are known."""
    marks = torch.zeros(len(row.words), len(MARKS))
    known = torch.zeros_like(marks, dtype=torch.bool)
    for column, kind in enumerate(MARKS):
        # A row without the fault has no word to blame for it.
        known[:, column] = kind in row.spans or row.labels.get(kind) == 0
        for start, end in row.spans.get(kind, ()):
            if kind == "claim":
                inside = [i for i, word in enumerate(row.words) if word.end > start][:1]
            else:
                inside = [i for i, w in enumerate(row.words) if w.start < end and w.end > start]
            marks[inside, column] = 1.0
    return marks, known
