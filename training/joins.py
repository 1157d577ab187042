"""Join real one-claim criteria into longer ones.

Real chains are rare and carry no claim marks. Joins supply both in real wording, and the joins of
two teach that length alone does not make a chain.
"""

import random
import re
from collections import defaultdict

from briefc.wording.fault import Span
from training.corpus import UNSURE, Row

_SEVERAL = re.compile(r"[,;:—→(✅✓]|\.\s|\*\*|\b(?:and|but|or|given|when|then|with)\b", re.I)
_JOINERS = ((", ", ", and "), (", ", ", and "), ("; ", "; "), ("; ", "; and "), (". ", ". "))


def joined(rows: list[Row], count: int) -> list[Row]:
    rng = random.Random(0)
    by_origin = defaultdict(list)
    for row in rows:
        if row.stratum in ("random", "extra") and _is_one_claim(row):
            by_origin[row.origin].append(row)
    pools = [pool for pool in by_origin.values() if len(pool) >= 20]
    return [
        _join(rng.sample(rng.choice(pools), rng.choice((2, 2, 2, 3, 3, 4))), rng.choice(_JOINERS))
        for _ in range(count)
    ]


def _is_one_claim(row: Row) -> bool:
    plain = row.labels["chain"] == row.labels["score"] == 0 and row.labels["feel"] != UNSURE
    # Bare noun phrases, which mostly lack evidence, would join into a list and not a chain.
    sentence = len(row.text.split()) >= 5 and (row.labels["no_evidence"] < 1 or "feel" in row.spans)
    return plain and sentence and row.text[0].isascii() and not _SEVERAL.search(row.text)


def _join(parts: list[Row], joiners: tuple[str, str]) -> Row:
    text = ""
    spans: dict[str, list[Span]] = {"claim": [], "feel": []}
    for i, part in enumerate(parts):
        claim = part.text.rstrip(".")
        if i:
            text += joiners[i == len(parts) - 1]
            spans["claim"].append((len(text), len(text) + 1))
            if claim.split()[0].istitle() and not text.endswith(". "):
                claim = claim[0].lower() + claim[1:]
        spans["feel"] += [(len(text) + a, len(text) + b) for a, b in part.spans.get("feel", ())]
        text += claim
    if any(part.labels["feel"] and "feel" not in part.spans for part in parts):
        del spans["feel"]
    labels = {
        "score": 0.0,
        "chain": float(len(parts) >= 3),
        "feel": max(part.labels["feel"] for part in parts),
    }
    if not any(part.labels["no_evidence"] for part in parts):
        labels["no_evidence"] = 0.0
    return Row(text, "joined", parts[0].origin, labels, spans)
