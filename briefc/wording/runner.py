"""Judge many criteria with a loaded model, on every core."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from briefc.wording import clauses, spans
from briefc.wording.fault import Fault, Span
from briefc.wording.folder import BUNDLED, model_id, read_thresholds
from briefc.wording.network import Marks, Network
from briefc.wording.words import Word, read_words
from briefc.workers import own_cores

# Texts handed to a thread at a time. Fewer than this are done before a pool would have started.
CHUNK = 16
BULK = 64

Verdict = tuple[Fault, ...]


class Model:
    def __init__(self, folder: Path, bulk: bool) -> None:
        self._thresholds = read_thresholds(folder)
        self._network = Network(folder, bulk=bulk)

    def verdict(self, text: str, terms: Sequence[str]) -> Verdict:
        words = read_words(text, terms)
        if not words:
            return ()
        probabilities, marks = self._network.read(words)
        faults = []
        for label, p in probabilities.items():
            limits = self._thresholds[label]
            if p >= limits.warning:
                faults.append(Fault(label, p, p >= limits.error, _spans(label, text, words, marks)))
            elif label in ("feel", "score") and len(words) > clauses.LONG:
                faults += self._in_one_clause(label, text, words, marks)
        return tuple(faults)

    def _in_one_clause(
        self, label: str, text: str, words: list[Word], marks: list[Marks]
    ) -> Verdict:
        """A clause that alone would be an error. It only warns: the rest may pin it down."""
        for clause in clauses.suspects(words, [getattr(mark, label) for mark in marks]):
            probabilities, own = self._network.read(clause)
            if (p := probabilities[label]) >= self._thresholds[label].error:
                marked = _spans(label, text, clause, own)
                if label != "feel" or not clauses.is_explained(marked, words):
                    return (Fault(label, p, False, marked),)
        return ()


def _spans(label: str, text: str, words: list[Word], marks: list[Marks]) -> tuple[Span, ...]:
    if label == "chain":
        return spans.claims(text, words, [mark.claim for mark in marks])
    if label == "feel":
        return spans.phrases(words, [mark.feel for mark in marks])
    if label == "score":
        return spans.phrases(words, [mark.score for mark in marks], gap=6)
    return ()


@lru_cache(maxsize=2)
def _load(folder: Path, _identity: str, bulk: bool) -> Model:
    return Model(folder, bulk)


def judge_all(
    texts: Sequence[str],
    folder: Path | None,
    terms: Sequence[str],
    on_progress: Callable[[int], None] | None,
) -> list[Verdict]:
    model = _load(folder or BUNDLED, model_id(folder), len(texts) >= BULK)
    chunks = [texts[i : i + CHUNK] for i in range(0, len(texts), CHUNK)]
    verdicts: list[Verdict] = []
    for done in _in_order(lambda chunk: [model.verdict(text, terms) for text in chunk], chunks):
        verdicts += done
        if on_progress:
            on_progress(len(done))
    return verdicts


def _in_order(
    work: Callable[[Sequence[str]], list[Verdict]], chunks: list[Sequence[str]]
) -> Iterator[list[Verdict]]:
    threads = min(own_cores(), len(chunks))
    if threads == 1:
        yield from map(work, chunks)
        return
    from concurrent.futures import ThreadPoolExecutor

    # onnxruntime releases the interpreter lock while it computes.
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, chunks)
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest
