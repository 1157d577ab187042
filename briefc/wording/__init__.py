"""The trained wording model: criteria in, faults and their spans out.

Importing this package is cheap. onnxruntime and numpy load when `judge` first has text.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from briefc.wording.fault import Fault
from briefc.wording.folder import ModelError, model_id
from briefc.wording.language import is_english

__all__ = ["Fault", "ModelError", "is_english", "judge", "model_id"]


def judge(
    texts: Sequence[str],
    *,
    model: Path | None = None,
    terms: Sequence[str] = (),
    on_progress: Callable[[int], None] | None = None,
) -> list[tuple[Fault, ...]]:
    """Return the faults of each criterion, given as inline Markdown.

    A verdict depends on its own text alone. `model` is a folder to use in place of the bundled
    one. `terms` are a project's technical terms, which are read as names. `on_progress(n)` is
    called on the caller's thread when n more texts are done.

    Raises `ModelError` when the model folder is missing or damaged.
    """
    if not texts:
        return []
    from briefc.wording.runner import judge_all

    return judge_all(texts, model, terms, on_progress)
