"""Inputs of real size for the benchmark, made from a folder of real Buildouts."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

_CRITERION = re.compile(r"(?m)^(- \[.\] (?:Criterion |AC)[^:\n]*: )(.*)")


def buildouts(samples: Path, count: int) -> Iterator[str]:
    """The samples in turn, with a number before each criterion so that no two are the same."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(samples.glob("*.md"))]
    numbers = itertools.count(1)
    for text in itertools.islice(itertools.cycle(texts), count):
        yield _CRITERION.sub(lambda found: f"{found[1]}{next(numbers)} {found[2]}", text)


def long_list(samples: Path, count: int) -> str:
    """A bare list of `count` distinct criteria."""
    lines = (found[2] for text in buildouts(samples, count) for found in _CRITERION.finditer(text))
    return "".join(f"- {line}\n" for line in itertools.islice(lines, count))
