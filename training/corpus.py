"""Load every criterion that training uses, with its labels and span marks."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from briefc.wording.fault import LABELS, Span
from briefc.wording.words import Word, read_words

HERE = Path(__file__).parent
CODES = dict(zip("SCFN", LABELS, strict=True))
UNSURE = 0.5

# Whole repositories and Buildouts, so that held-back figures show how the model does on strangers.
HELD_BACK = (
    "4OH4/nihonnohon",
    "BigCactusLabs/blotter",
    "Enakoneschniy/claude-dev-stack",
    "Encryptabit/gsd-tandem",
    "Enriquefft/yap",
    "aws-samples/aws-alb-target-group-load-shedding",
    "sbroenne/mcp-windows",
    "szymdzum/browser-debugger-cli",
    "tmchow/hzl",
    "derive-spy-live.md",
    "derive-funds-withdrawal.md",
    "derive-mintlify-docs.md",
    "derive-subaccount-navbar.md",
)


@dataclass(frozen=True)
class Row:
    text: str
    stratum: str
    """The corpus's own strata, "extra" (labelled here), or how the row was made."""
    origin: str = ""
    labels: dict[str, float] = field(default_factory=dict)
    """1 for yes, 0 for no, `UNSURE`; absent where nobody has said."""
    spans: dict[str, list[Span]] = field(default_factory=dict)
    """Marked text under "feel", "score" and "claim" (a later claim's start); absent if unmarked."""

    @cached_property
    def words(self) -> list[Word]:
        return read_words(self.text)

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    @property
    def held_back(self) -> bool:
        if self.stratum == "drafted":
            return int(self.key, 16) % 5 < 2
        return self.origin in HELD_BACK


def load(criteria: Path) -> tuple[list[Row], list[Row]]:
    """Return the rows to train on and the held-back rows, which keep their original labels."""
    original = list(_read_jsonl(criteria / "train.jsonl"))
    held = [row for row in original if row.held_back]
    unlabelled = [row for row in _read_jsonl(criteria / "unlabelled.jsonl") if not row.held_back]
    rows = [row for row in original if not row.held_back] + list(_read_written()) + unlabelled
    notes = _read_notes()
    seen = {_gist(row) for row in held} | {""}
    kept = []
    for row in rows:
        if (gist := _gist(row)) not in seen:
            seen.add(gist)
            kept.append(_annotate(row, *notes[row.key]) if row.key in notes else row)
    return kept, held


def _gist(row: Row) -> str:
    return " ".join(word.text.lower() for word in row.words)


def _read_jsonl(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8") as lines:
        for stored in map(json.loads, lines):
            labels = {
                label: UNSURE if label in stored["unsure"] else float(label in stored["yes"])
                for label in (LABELS if "yes" in stored else ())
            }
            origin = stored.get("repo") or stored.get("file") or ""
            yield Row(stored["text"], stored.get("stratum", "unlabelled"), origin, labels)


def _decode(codes: str) -> dict[str, float]:
    if set(codes.upper()) - {*CODES, "-"}:
        raise ValueError(f"unknown label codes: {codes!r}")
    return {
        label: 1.0 if code in codes else UNSURE if code.lower() in codes else 0.0
        for code, label in CODES.items()
    }


def _read_written() -> Iterator[Row]:
    for folder, stratum in (("data", "written"), ("specs", "spec")):
        for path in sorted((HERE / folder).glob("*.tsv")):
            for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
                codes, marked = line.split("\t", 1)
                text, spans = _unmark(marked)
                if stratum == "spec":  # Nobody marked where their claims start.
                    del spans["claim"]
                yield Row(text, stratum, path.stem, _decode(codes), spans)


def _unmark(marked: str) -> tuple[str, dict[str, list[Span]]]:
    kinds = {"«": "feel", "»": "feel", "‹": "score", "›": "score"}
    spans: dict[str, list[Span]] = {"claim": []}
    opened: dict[str, int] = {}
    text = ""
    for character in marked:
        if character == "¦":
            spans["claim"].append((len(text), len(text) + 1))
        elif character in "«‹":
            opened[kinds[character]] = len(text)
        elif character in "»›":
            kind = kinds[character]
            spans.setdefault(kind, []).append((opened.pop(kind), len(text)))
        else:
            text += character
    return text, spans


def _read_notes() -> dict[str, tuple[str, dict[str, list[Span]]]]:
    """Labels and marks for corpus rows, by key. Later files add to and overrule earlier ones."""
    notes: dict[str, tuple[str, dict[str, list[Span]]]] = {}
    for path in sorted((HERE / "labels").glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            key, codes, *marks = line.split("\t")
            earlier_codes, spans = notes.get(key, ("=", {}))
            for mark in marks:
                kind, *ranges = mark.split()
                spans[kind] = [(int(a), int(b)) for a, b in (r.split("-") for r in ranges)]
            notes[key] = (earlier_codes if codes == "=" else codes, spans)
    return notes


def _annotate(row: Row, codes: str, spans: dict[str, list[Span]]) -> Row:
    if codes == "=":
        return replace(row, spans=spans)
    stratum = "extra" if row.stratum == "unlabelled" else row.stratum
    return replace(row, stratum=stratum, labels=_decode(codes), spans=spans)
