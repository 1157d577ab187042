"""Fine-tune an encoder on the labelled rows, or distil teachers into it over all rows."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.utils.rnn import pad_sequence

from briefc.wording.fault import LABELS
from briefc.wording.pieces import Encoding
from training import corpus, measure
from training.corpus import Row
from training.joins import joined
from training.tagger import Prediction, Tagger, batches
from training.targets import Target, target
from training.variants import Varier

BATCH_PIECES = 768
TYPICAL_ROWS = 32
HEAD_RATE = 1e-3
LAYER_DECAY = 0.9
MARK_WEIGHT = 0.3
EXIT_WEIGHT = 0.2
JOINS = 800
# Where the rare faults, scores and chains, are found.
RICH_STRATA = ("written", "drafted", "buildout", "many-clauses")
# Rows labelled in different passes draw the lines in slightly different places. Each pass gets an
# offset to absorb that, which is dropped afterwards so that the corpus's own lines remain.
OFFSETS = {"extra": 1, "written": 2, "joined": 3, "spec": 4}


def optimiser_for(tagger: Tagger, offsets: Tensor, rate: float) -> torch.optim.Optimizer:
    layers = [tagger.encoder.embeddings, *tagger.encoder.encoder.layer]
    groups = [
        {
            "params": [p for p in layer.parameters() if p.requires_grad],
            "lr": rate * LAYER_DECAY**depth,
        }
        for depth, layer in enumerate(reversed(layers))
    ]
    heads = [*tagger.heads.parameters(), offsets]
    groups += [{"params": heads, "lr": HEAD_RATE}, {"params": [tagger.shapes.weight], "lr": 3e-4}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def shuffled_batches(encodings: list[Encoding]) -> list[list[int]]:
    """Batches of rows of about one length, which wastes little on padding."""
    order = sorted(
        range(len(encodings)), key=lambda i: len(encodings[i].pieces) * random.uniform(0.95, 1.05)
    )
    epoch = list(batches(order, encodings, BATCH_PIECES))
    random.shuffle(epoch)
    return epoch


def loss_of(labels: Tensor, marks: Tensor, wanted: Target) -> Tensor:
    words = min(marks.shape[1], wanted.marks.shape[1])
    label_loss = cross_entropy(labels, wanted.labels, wanted.label_weights, reduction="sum")
    mark_loss = cross_entropy(
        marks[:, :words], wanted.marks[:, :words], wanted.mark_weights[:, :words], reduction="sum"
    )
    # A fixed divisor, so that a row counts the same in a small batch as in a large one.
    return (label_loss + MARK_WEIGHT * mark_loss) / TYPICAL_ROWS


def fit(
    tagger: Tagger,
    rows: list[Row],
    taught: dict[str, Prediction],
    held: list[Row],
    epochs: int,
    rate: float,
) -> Iterator[str]:
    """Train, yielding the held-back figures after each epoch."""
    encodings = [tagger.encode(row.words) for row in rows]
    targets = [target(row, taught.get(row.key)) for row in rows]
    passes = torch.tensor([0 if taught else OFFSETS.get(row.stratum, 0) for row in rows])
    offsets = torch.zeros(len(OFFSETS) + 1, len(LABELS), requires_grad=True)
    optimiser = optimiser_for(tagger, offsets, rate)
    plan = [shuffled_batches(encodings) for _ in range(epochs)]
    steps = sum(map(len, plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * steps), (steps - step) / (0.94 * steps))
    )
    started = time.monotonic()
    for number, epoch in enumerate(plan, 1):
        tagger.train()
        for step, batch in enumerate(epoch):
            offset = offsets[passes[batch]] * (passes[batch, None] > 0)
            parts = zip(*(targets[i] for i in batch), strict=True)
            wanted = Target(*(pad_sequence(part, batch_first=True) for part in parts))
            *early, last = (
                loss_of(labels + offset, marks, wanted)
                for labels, marks in tagger([encodings[i] for i in batch])
            )
            (last + EXIT_WEIGHT * sum(early)).backward()
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 2.0, foreach=True)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            tagger.zero_grad()
            if step % 100 == 20:
                print(f"epoch {number} {step}/{len(epoch)} {time.monotonic() - started:.0f} s")
        logits = torch.stack([p.labels for p in tagger.predict([row.words for row in held])])
        yield f"epoch {number} {measure.summary(held, logits.sigmoid().numpy())}"


def doubtful_half(student: Tagger, rows: list[Row]) -> list[Row]:
    """Asking the teacher is the slow part, so ask where the student is least sure."""
    logits = student.predict([row.words for row in rows])
    sureness = [float(found.labels.abs().min()) + random.gauss(0, 1) for found in logits]
    return [rows[i] for i in sorted(range(len(rows)), key=sureness.__getitem__)[: len(rows) // 2]]


def teach(paths: list[Path], rows: list[Row]) -> dict[str, Prediction]:
    """The teachers' mean logits for each row. Each teacher's are kept beside its checkpoint."""
    opinions = []
    for path in paths:
        saved = path.with_suffix(".taught")
        fresh = saved.exists() and saved.stat().st_mtime > path.stat().st_mtime
        known = torch.load(saved) if fresh else {}
        if new := [row for row in rows if row.key not in known]:
            predictions = Tagger.load(path).predict([row.words for row in new])
            known |= {row.key: tuple(p) for row, p in zip(new, predictions, strict=True)}
            torch.save(known, saved)
        opinions.append(known)

    def mean(key: str) -> Prediction:
        labels, marks = zip(*(opinion[key] for opinion in opinions), strict=True)
        words = min(map(len, marks))
        return Prediction(sum(labels) / len(paths), sum(m[:words] for m in marks) / len(paths))

    return {row.key: mean(row.key) for row in rows} if paths else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("criteria", type=Path, help="folder of train.jsonl and unlabelled.jsonl")
    parser.add_argument("checkpoint", type=Path, help="file to write")
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--start", type=Path, help="checkpoint to continue, in place of --base")
    parser.add_argument("--variants", type=int, default=0, help="how many to make for teachers")
    parser.add_argument("--repeat", type=int, default=0, help="extra copies of the rich strata")
    parser.add_argument("--teacher", type=Path, action="append", default=[])
    parser.add_argument("--exits", type=int, nargs="+", default=[], help="layers to stop early at")
    parser.add_argument("--freeze", type=int, default=0, help="how many low layers not to train")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=1.5e-4)
    parser.add_argument("--dropout", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)

    tagger = (
        Tagger.load(options.start, options.dropout)
        if options.start
        else Tagger(options.base, options.dropout, options.exits)
    )
    if options.freeze:
        tagger.freeze(options.freeze)
    rows, held = corpus.load(options.criteria)
    rows += joined(rows, JOINS)
    if options.teacher:
        variants = Varier(rows, tagger, options.seed).variants(options.variants)
        rows += [row for row in rows if row.stratum in RICH_STRATA] * options.repeat
        rows += doubtful_half(tagger, variants) if options.start else variants
    else:
        rows = [row for row in rows if row.labels]
    taught = teach(options.teacher, rows)
    print(f"{len(rows)} rows, {len(held)} held back")
    for figures in fit(tagger, rows, taught, held, options.epochs, options.rate):
        tagger.save(options.checkpoint)
        print(figures)


if __name__ == "__main__":
    main()
