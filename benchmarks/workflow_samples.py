"""Check the workflow readers and exports against a folder of real files.

    python benchmarks/workflow_samples.py SAMPLES [--openspec PATH_TO_OPENSPEC]

SAMPLES holds workflows.jsonl, which gives each file's format and counts.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import briefc
from briefc.export import export_file
from briefc.formats.profiles import WORDING

TARGETS = (
    "generic",
    "claude",
    "codex",
    "buildout",
    "pilot-spec",
    "circuit",
    "autopilot",
    "openspec",
)
FOR_CIRCUIT = {
    "verify": ["make test"],
    "sections": dict.fromkeys(["Scope", "Output Types", "Approach"], "As given."),
}


def check_counts(samples, rows, briefs):
    """Each file alone, the same text under another name, and within its folder."""
    within = {file.path: file[1:] for file in briefc.lint(briefs).files}
    for row in rows:
        path = samples / row["file"]
        expected = row["format"], row["criteria"], row["tasks"]
        found = {"in its folder": within.get(str(path))}
        if row["criteria"] or row["tasks"]:
            found["alone"] = counts_in(briefc.lint(path))
            found["unnamed"] = counts_in(briefc.lint_text(path.read_text()))
        for way, counts in found.items():
            if counts != expected:
                yield f"{row['file']} {way}: {counts}, expected {expected}"


def counts_in(report):
    return report.files[0][1:] if report.files else None


def check_errors(samples, rows, briefs):
    reports = [briefc.lint(briefs), briefc.lint([samples / row["file"] for row in rows])]
    tally = Counter((found.rule, found.severity) for found in reports[0].findings)
    print("findings:", ", ".join(f"{n} {rule} ({level})" for (rule, level), n in tally.items()))
    for found in (found for report in reports for found in report.at_least("error")):
        if found.rule not in WORDING:
            yield f"{found.path}:{found.line}: {found.rule}: {found.message}"


def check_exports(briefs, openspec):
    tally = Counter()
    for folder in briefs:
        source = briefc.load(folder)
        oracle = source.criteria[0].id if source.criteria else None
        for to in TARGETS:
            extra = FOR_CIRCUIT if to == "circuit" else {}
            with tempfile.TemporaryDirectory() as project:
                output = os.path.join(project, "openspec/changes/sample")
                try:
                    export_file(folder, to, output=output, oracle=oracle, force=True, **extra)
                except briefc.BriefcError:
                    tally[f"{to} refused"] += 1
                    continue
                tally[f"{to} written"] += 1
                if contract(briefc.load(output)) != contract(source):
                    yield f"{folder} to {to}: reads back differently"
                if to == "openspec" and openspec:
                    done = validate(openspec, project)
                    tally["openspec valid"] += done.returncode == 0
                    if done.returncode:
                        yield f"{folder}: {done.stdout}{done.stderr}"
    print("exports:", ", ".join(f"{n} {what}" for what, n in sorted(tally.items())))


def contract(brief):
    return [c.text for c in brief.criteria], sorted(task.title for task in brief.tasks)


def validate(openspec, project):
    command = [openspec, "validate", "sample", "--strict", "--no-interactive"]
    environment = os.environ | {"OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1", "CI": "true"}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--openspec", type=os.path.abspath, help="also run its validator")
    options = parser.parse_args()
    samples = options.samples.resolve()
    rows = [json.loads(line) for line in (samples / "workflows.jsonl").read_text().splitlines()]
    briefs = sorted({samples.joinpath(*row["file"].split("/")[:2]) for row in rows})
    faults = 0
    for check in (
        check_counts(samples, rows, briefs),
        check_errors(samples, rows, briefs),
        check_exports(briefs, options.openspec),
    ):
        for fault in check:
            faults += 1
            print(fault)
    print(f"{len(rows)} files in {len(briefs)} briefs; {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
