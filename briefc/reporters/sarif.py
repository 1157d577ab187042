"""`lint --format sarif`: SARIF 2.1.0, with everything that GitHub's code scanning requires."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from briefc import __version__
from briefc.cache import digest
from briefc.findings import Finding, Report
from briefc.reporters.paths import from_repository_root
from briefc.rulebook import Page, page, rule_names

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_DESCRIPTION_LIMIT = 1024


def render(report: Report) -> str:
    pages = {name: page(name) for name in rule_names()}
    for finding in report.findings:
        pages.setdefault(finding.rule, _custom_page(finding))
    unchecked = [
        {"level": "error", "message": _message(cause), "locations": [_location(path)]}
        for path, cause in report.failures
    ]
    rules = [_rule(described) for described in pages.values()]
    run = {
        "tool": {"driver": {"name": "briefc", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": not unchecked, "toolExecutionNotifications": unchecked}
        ],
        "columnKind": "unicodeCodePoints",
        "results": list(_results(report, list(pages))),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}) + "\n"


def _custom_page(finding: Finding) -> Page:
    """A team's own rule has no page, only what it says about a finding."""
    advice = finding.help or finding.message
    return Page(finding.rule, finding.message, finding.severity, advice, advice)


def _rule(described: Page) -> dict[str, Any]:
    level = next((sarif for own, sarif in _LEVELS.items() if described.level.startswith(own)), None)
    return {
        "id": described.name,
        "shortDescription": {"text": described.summary[:_DESCRIPTION_LIMIT]},
        "fullDescription": {"text": described.why[:_DESCRIPTION_LIMIT]},
        "help": {"text": described.markdown, "markdown": described.markdown},
        "defaultConfiguration": {"level": level or "warning"},
    }


def _results(report: Report, rules: list[str]) -> Iterator[dict[str, Any]]:
    seen = Counter[str]()
    for finding in report.findings:
        identity = digest(from_repository_root(finding.path), finding.fingerprint)[:16]
        seen[identity] += 1
        region = {
            "startLine": finding.line,
            "startColumn": finding.column,
            "endLine": finding.end_line,
            "endColumn": finding.end_column,
        }
        yield {
            "ruleId": finding.rule,
            "ruleIndex": rules.index(finding.rule),
            "level": _LEVELS[finding.severity],
            "message": _message(f"{finding.message}\n{finding.help}".strip()),
            "locations": [_location(finding.path, region=region)],
            # `primaryLocationLineHash` is left for GitHub's upload step, which computes its own.
            "partialFingerprints": {"briefc/v1": f"{identity}:{seen[identity]}"},
        }


def _message(text: str) -> dict[str, str]:
    """Single braces would be placeholders."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(path: str, **more: object) -> dict[str, Any]:
    name = from_repository_root(path)
    uri = Path(name).as_uri() if os.path.isabs(name) else quote(os.fsencode(name))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **more}}
