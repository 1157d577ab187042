"""Run the ONNX network on one criterion's words."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

# onnxruntime would otherwise send telemetry and write a device id under the user's cache folder.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime

from briefc.wording.fault import LABELS
from briefc.wording.folder import GRAPH, VOCABULARY, WEIGHTS, unusable
from briefc.wording.pieces import Vocabulary
from briefc.wording.words import Word

# In pieces. Longer criteria are read in windows that overlap, so no phrase is only seen cut.
WINDOW = 224
OVERLAP_WORDS = 16


class Marks(NamedTuple):
    """How likely one word is to be a taste word, part of a grade, or the start of a new claim."""

    feel: float
    score: float
    claim: float


class Reading(NamedTuple):
    probabilities: dict[str, float]
    marks: list[Marks]


class Network:
    """Safe to share between threads."""

    def __init__(self, folder: Path, *, bulk: bool) -> None:
        self._folder = folder
        try:
            entries = (folder / VOCABULARY).read_text(encoding="utf-8").split()
            self._vocabulary = Vocabulary(entries)
        except (OSError, ValueError) as error:
            raise unusable(folder, VOCABULARY, error) from error
        except KeyError as error:
            raise unusable(folder, VOCABULARY, f"it has no entry {error}") from error
        options = onnxruntime.SessionOptions()
        # The graph is stored already fused, and threads work on whole criteria.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        # Rearranging the weights changes no result, and repays its 10 ms only over many texts.
        options.add_session_config_entry("session.disable_prepacking", str(int(not bulk)))
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                str(folder / GRAPH), options, ["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception as error:  # onnxruntime's errors share no narrower base class
            raise unusable(folder, f"{GRAPH} or {WEIGHTS}", error) from error
        if self._session.get_modelmeta().custom_metadata_map.get("pieces") != str(len(entries)):
            raise unusable(folder, VOCABULARY, f"it does not belong to {GRAPH}")

    def read(self, words: Sequence[Word]) -> Reading:
        readings = []
        marks: list[Marks] = []
        for start, end in self._windows(words):
            readings.append(self._read_window(words[start:end]))
            # Where windows overlap, each keeps the half that is further from its own edge.
            skip = OVERLAP_WORDS // 2 if start else 0
            marks[start + skip :] = readings[-1].marks[skip:]
        if len(readings) == 1:
            return readings[0]
        # A fault anywhere is a fault of the whole, but evidence anywhere is evidence.
        whole = {
            label: (min if label == "no_evidence" else max)(
                r.probabilities[label] for r in readings
            )
            for label in LABELS
        }
        # Three claims can lie so far apart that no window holds them all.
        third_claim = sorted(mark.claim for mark in marks)[-2]
        whole["chain"] = max(whole["chain"], third_claim)
        return Reading(whole, marks)

    def _windows(self, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
        start = size = end = 0
        while end < len(words):
            size += len(self._vocabulary.pieces(words[end]))
            if size > WINDOW:
                yield start, end
                start = end = end - OVERLAP_WORDS
                size = 0
            else:
                end += 1
        yield start, end

    def _read_window(self, words: Sequence[Word]) -> Reading:
        # One text a run: activations are quantised per run, so a batch would couple verdicts.
        encoding = self._vocabulary.encode(words)
        inputs = {
            "pieces": np.array([encoding.pieces], dtype=np.int64),
            "shapes": np.array([encoding.shapes], dtype=np.int64),
        }
        try:
            labels, marks = self._session.run(["labels", "marks"], inputs)
        except Exception as error:
            raise unusable(self._folder, GRAPH, error) from error
        return Reading(
            dict(zip(LABELS, labels[0].tolist(), strict=True)),
            list(map(Marks._make, marks[0, encoding.firsts].tolist())),
        )
