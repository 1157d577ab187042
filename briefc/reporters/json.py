"""`lint --format json`."""

import json
from typing import Any

from briefc.findings import Finding, Report


def render(report: Report) -> str:
    data = {
        "files": [file._asdict() for file in report.files],
        "findings": [_finding(finding) for finding in report.findings],
        "skipped": report.skipped,
        "failures": [failure._asdict() for failure in report.failures],
    }
    return json.dumps(data) + "\n"


def _finding(finding: Finding) -> dict[str, Any]:
    data = finding._asdict() | {"marks": [mark._asdict() for mark in finding.marks]}
    del data["excerpt"], data["echoes"]
    return data
