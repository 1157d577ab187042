"""Check the lifecycle rules against real Buildouts whose faults are known.

    python benchmarks/lifecycle_samples.py FOLDER

FOLDER holds the Buildouts and an index.jsonl with a `file` and its `faults` on each line. Exits 1
if a listed lifecycle fault is not reported, or an error is reported that no listed fault explains.
"""

import json
import re
import sys
from pathlib import Path

from briefc.loading import parse_path

# A fault as the index words it, and the finding, as "rule: message", that reports it.
REPORTED_AS = {
    "more than four": "too-many-rounds",
    "ticked with no judge line": "unjudged-ticks|unearned-verified.*No round was judged",
    "no Verification Record": "unearned-verified.*## Verification Record",
    "no Not Verified": "unearned-verified.*## Not Verified",
    "Status .* is not a documented": "unknown-status",
    "no (judge )?verdict": "rounds-mismatch.*no judge verdict",
    "no Rounds header": "missing-header.*Rounds",
    "no Created header": "missing-header.*Created",
    "no Round Log": "missing-section.*Round Log",
    "no Progress Tracking": "missing-section.*Progress Tracking",
    "no Implementation Tasks": "missing-section.*Implementation Tasks",
}


def main(folder: Path) -> int:
    listed = missed = errors = unexplained = 0
    for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines():
        sample = json.loads(line)
        parsed = parse_path(folder / sample["file"])
        found = [(p.severity, f"{p.rule}: {p.message}") for p in parsed.gates(parsed)]
        expected = {
            fault: finding
            for fault in sample["faults"]
            for wording, finding in REPORTED_AS.items()
            if re.search(wording, fault)
        }
        listed += len(expected)
        for fault, finding in expected.items():
            if not any(re.match(finding, text) for _, text in found):
                missed += 1
                print(f"{sample['file']}: not reported: {fault}")
        for text in (text for severity, text in found if severity == "error"):
            errors += 1
            if not any(re.match(finding, text) for finding in expected.values()):
                unexplained += 1
                print(f"{sample['file']}: not in the index: {text}")
    print(f"{listed - missed} of {listed} listed lifecycle faults reported")
    print(f"{errors - unexplained} of {errors} lifecycle errors match a listed fault")
    return 1 if missed or unexplained else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
