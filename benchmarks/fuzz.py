"""Feed mutated briefs to the readers, the rules, export and `--fix`, and report any crash.

    python benchmarks/fuzz.py SECONDS FOLDER...

The files in the folders are the seeds. Mutations are those of `tests/test_fuzz.py`, unseeded.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from hypothesis import HealthCheck, given, settings

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from fuzzing import exercise, mutations


def main() -> None:
    deadline = time.monotonic() + float(sys.argv[1])
    files = [path for folder in sys.argv[2:] for path in sorted(Path(folder).rglob("*"))]
    suffixes = (".md", ".json", ".yaml")
    seeds = [path.read_text(encoding="utf-8") for path in files if path.suffix in suffixes]
    count = 0

    @settings(max_examples=200, deadline=None, database=None, suppress_health_check=HealthCheck)
    @given(mutations(seeds))
    def survives(text: str) -> None:
        nonlocal count
        count += 1
        exercise(text)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        os.chdir(folder)
        while time.monotonic() < deadline:
            survives()
    print(f"{count:,} inputs from {len(seeds)} seeds, no traceback")


if __name__ == "__main__":
    main()
