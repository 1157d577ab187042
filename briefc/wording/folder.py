"""A model folder: its files, its identity and its thresholds."""

import os
from pathlib import Path
from typing import NamedTuple

from briefc.errors import BriefcError
from briefc.wording.fault import LABELS

BUNDLED = Path(__file__).parent / "model"
GRAPH = "graph.onnx"
WEIGHTS = "weights.bin"
VOCABULARY = "vocab.txt"
THRESHOLDS = "thresholds.json"
FILES = (GRAPH, WEIGHTS, VOCABULARY, THRESHOLDS)


class ModelError(BriefcError):
    """A model folder is missing or damaged."""


class Threshold(NamedTuple):
    warning: float
    error: float


def unusable(folder: Path, file: str, cause: object) -> ModelError:
    if isinstance(cause, OSError) and cause.strerror:
        cause = cause.strerror
    return ModelError(f"cannot use the wording model in {folder}: {file}: {cause}")


def model_id(model: Path | None = None) -> str:
    """Identify a model for cache keys. Raises `ModelError` when one of its files is missing."""
    folder = model or BUNDLED
    parts = []
    for file in FILES:
        try:
            status = os.stat(folder / file)
        except OSError as error:
            raise unusable(folder, file, error) from error
        # Hashing the weights would take longer than a cached lint. The change time catches a
        # replacement that keeps size and modification time, as `cp -p` does.
        parts.append(f"{status.st_size:x}.{status.st_mtime_ns:x}.{status.st_ctime_ns:x}")
    return "-".join(parts)


def read_thresholds(folder: Path) -> dict[str, Threshold]:
    import json

    try:
        stored = json.loads((folder / THRESHOLDS).read_bytes())
        return {
            label: Threshold(float(stored[label]["warning"]), float(stored[label]["error"]))
            for label in LABELS
        }
    except (OSError, ValueError) as error:
        raise unusable(folder, THRESHOLDS, error) from error
    except (KeyError, TypeError) as error:
        cause = f"each of {', '.join(LABELS)} needs a number for warning and for error"
        raise unusable(folder, THRESHOLDS, cause) from error
