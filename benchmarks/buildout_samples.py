"""Compare what briefc reads in real Buildouts with the counts in their `index.jsonl`.

python benchmarks/buildout_samples.py BUILDOUTS_FOLDER
"""

import json
import sys
from pathlib import Path

import briefc


def differences(folder: Path, row: dict) -> dict:
    brief = briefc.load(folder / row["file"])
    start = row["first_criterion_starts"]
    read = {
        "criteria": len(brief.criteria),
        "criteria_done": sum(criterion.done for criterion in brief.criteria),
        "tasks": len(brief.tasks),
        "tasks_done": sum(task.done for task in brief.tasks),
        "oracle": brief.oracles[0].id if brief.oracles else None,
        "oracle_in_summary": bool(brief.oracle),
        "status": brief.run.status,
        "rounds": brief.run.rounds,
        "first_criterion_starts": brief.criteria[0].text[: len(start)],
    }
    return {key: (value, row[key]) for key, value in read.items() if value != row[key]}


def main() -> None:
    folder = Path(sys.argv[1])
    rows = map(json.loads, (folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
    results = {row["file"]: differences(folder, row) for row in rows}
    for file, wrong in results.items():
        if wrong:
            print(f"{file}: (read, listed) {wrong}")
    print(f"{sum(not wrong for wrong in results.values())} of {len(results)} files agree")
    sys.exit(any(results.values()))


if __name__ == "__main__":
    main()
