"""Count the taste words and grades that are found in long criteria, and the false alarms.

    python benchmarks/long_criteria.py training/held-out/long.tsv

A line is `F` (one clause of taste), `S` (one grade) or `-` (neither), a tab, and the criterion.
"""

import sys
from pathlib import Path

from briefc.wording import judge


def main() -> None:
    rows = [line.split("\t", 1) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    verdicts = judge([text for _, text in rows])
    for code, labels in {"F": {"feel"}, "S": {"score"}, "-": {"feel", "score"}}.items():
        flagged = [
            any(fault.label in labels for fault in faults)
            for (own, _), faults in zip(rows, verdicts, strict=True)
            if own == code
        ]
        print(f"{code}: {sum(flagged)} of {len(flagged)} flagged")


if __name__ == "__main__":
    main()
