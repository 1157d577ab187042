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

# The aims are 0.06 and 0.55; these leave a margin, because held-back figures flatter.
SOUND_FLAGGED = 0.04
ERROR_RECALL = 0.62
# A label has few held-back examples, so F1 is averaged over neighbouring cuts before choosing.
SMOOTHING = 0.08


def warning_cuts(scorer: Scorer, probabilities: np.ndarray) -> np.ndarray:
    """Each label's best F1, less a price on sound rows that rises until few are flagged."""
    flags = [probabilities >= cut for cut in CUTS]
    f1 = np.array([scorer.f1(flagged) for flagged in flags])
    alarms = np.array([[scorer.sound_share(one[:, None]) for one in each.T] for each in flags])
    kernel = np.exp(-0.5 * ((CUTS[:, None] - CUTS) / SMOOTHING) ** 2)
    for price in np.arange(0, 50, 0.05):
        cuts = CUTS[(kernel @ (f1 - price * alarms) / kernel.sum(1, keepdims=True)).argmax(0)]
        if scorer.sound_share(probabilities >= cuts) <= SOUND_FLAGGED:
            break
    return cuts


def error_cuts(scorer: Scorer, probabilities: np.ndarray, warning: np.ndarray) -> np.ndarray:
    """Errors block, so take the highest cut at which they still catch enough of the faults."""
    for cut in np.arange(0.995, 0.5, -0.005):
        cuts = np.maximum(cut, warning)
        if scorer.recall(probabilities >= cuts) >= ERROR_RECALL:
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
