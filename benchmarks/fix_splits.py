"""Draw splits that `lint --fix` makes on a corpus, for a reader to judge.

    python benchmarks/fix_splits.py CORPUS... [--seed N] [--sample N] [--threshold P]

A corpus is JSON lines with a `text`, or a file of training/data/. Each text is fixed as a one-item
list. The script fails if a split loses a word or if a second run would change it.
"""

import argparse
import json
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import briefc.wording
from briefc.fixing import fix


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower())) - {"and"}


def read(corpus: Path) -> list[str]:
    rows = filter(None, corpus.read_text().split("\n"))
    if corpus.suffix == ".tsv":  # Labels, then the sentence with its training marks.
        return [re.sub("[¦«»‹›]", "", row.split("\t")[-1]) for row in rows]
    return [json.loads(row)["text"] for row in rows]


def settings(folder: Path, threshold: float | None) -> str:
    """Only chains are reported; with `threshold`, by a copy of the model that flags more."""
    if threshold is None:
        return 'select = ["and-chain"]\n'
    model = shutil.copytree(Path(briefc.wording.__file__).with_name("model"), folder / "model")
    thresholds = json.loads((model / "thresholds.json").read_text())
    thresholds["chain"]["warning"] = threshold
    (model / "thresholds.json").write_text(json.dumps(thresholds))
    return 'select = ["and-chain"]\nmodel = "model"\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--threshold", type=float, help="chain probability to report from")
    options = parser.parse_args()
    texts = sorted({" ".join(text.split()) for path in options.corpora for text in read(path)})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config = folder / "briefc.toml"
        config.write_text(settings(folder, options.threshold))
        model = folder / "model" if options.threshold is not None else None
        verdicts = zip(texts, briefc.wording.judge(texts, model=model), strict=True)
        chains = [text for text, faults in verdicts if any(f.label == "chain" for f in faults)]
        paths = [folder / f"{n}.md" for n in range(len(chains))]
        for path, text in zip(paths, chains, strict=True):
            path.write_text(f"- {text}\n")
        splits = [(c.before.text, c.after.text) for c in fix(paths, cache=False).changes]
        unsettled = len(fix(paths, cache=False).changes)
    lossy = sum(bool(words(before) - words(after)) for before, after in splits)
    drawn = random.Random(options.seed).sample(splits, min(options.sample, len(splits)))
    for number, (before, after) in enumerate(drawn, 1):
        print(f"{number}. {before[2:]}{after}")
    print(
        f"{len(texts)} criteria, {len(chains)} chains, {len(splits)} split; "
        f"{lossy} lost a word, {unsettled} changed on a second run"
    )
    sys.exit(bool(lossy or unsettled))


if __name__ == "__main__":
    main()
