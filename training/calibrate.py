"""Choose a model folder's thresholds on the held-back rows, and report its figures there."""

import argparse
import json
from pathlib import Path

import numpy as np

from briefc.wording.fault import LABELS
from briefc.wording.folder import THRESHOLDS
from briefc.wording.network import Network
from training import corpus
from training.measure import CUTS, Scorer

# Stricter than the aims (0.95, 0.06, 0.01), because held-back figures flatter.
ERROR_PRECISION = 0.98
SOUND_FLAGGED = 0.045
SOUND_BLOCKED = 0.008
# A label has few held-back examples, so F1 is averaged over neighbouring cuts before choosing.
SMOOTHING = 0.08


def warning_cuts(scorer: Scorer, probabilities: np.ndarray) -> np.ndarray:
    """Start from each label's best F1, and raise all cuts until few sound rows are flagged."""
    f1 = np.array([scorer.f1(probabilities >= cut) for cut in CUTS])
    kernel = np.exp(-0.5 * ((CUTS[:, None] - CUTS) / SMOOTHING) ** 2)
    cuts = CUTS[(kernel @ f1 / kernel.sum(1, keepdims=True)).argmax(0)]
    while scorer.sound_share(probabilities >= cuts) > SOUND_FLAGGED:
        cuts = cuts + 0.01
    return cuts


def error_cuts(scorer: Scorer, probabilities: np.ndarray, warning: np.ndarray) -> np.ndarray:
    """Raise one cut for all labels until errors are precise enough together."""
    for cut in np.arange(0.5, 1, 0.005):
        cuts = np.maximum(cut, warning)
        errors = probabilities >= cuts
        precise = scorer.precision(errors) >= ERROR_PRECISION
        if precise and scorer.sound_share(errors) <= SOUND_BLOCKED:
            break
    return cuts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("criteria", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", choices=LABELS, help="list the held-back rows it gets wrong")
    options = parser.parse_args()
    _, held = corpus.load(options.criteria)
    network = Network(options.folder, bulk=True)
    probabilities = np.array([[*network.read(row.words).probabilities.values()] for row in held])
    scorer = Scorer(held)
    warning = warning_cuts(scorer, probabilities)
    error = error_cuts(scorer, probabilities, warning)
    thresholds = {
        label: {"warning": round(low, 3), "error": round(high, 3)}
        for label, low, high in zip(LABELS, warning, error, strict=True)
    }
    (options.folder / THRESHOLDS).write_text(json.dumps(thresholds, indent=2) + "\n")

    flags, errors = probabilities >= warning, probabilities >= error
    for label, f1 in zip(LABELS, scorer.f1(flags), strict=True):
        print(f"{label}: F1 {f1:.3f}, {json.dumps(thresholds[label])}")
    print(f"errors: precision {scorer.precision(errors):.3f}, recall {scorer.recall(errors):.3f}")
    print(
        f"sound: flagged {scorer.sound_share(flags):.3f}, blocked {scorer.sound_share(errors):.3f}"
    )
    if options.misses:
        column = LABELS.index(options.misses)
        for i in np.flatnonzero(((flags != scorer.true) & scorer.judged)[:, column]):
            kind = "missed" if scorer.true[i, column] else "false "
            print(kind, f"{probabilities[i, column]:.2f}", held[i].stratum, held[i].text)


if __name__ == "__main__":
    main()
