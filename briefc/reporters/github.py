"""`lint --format github`: workflow commands that GitHub Actions shows as annotations."""

from briefc.findings import SEVERITIES, Finding, Report
from briefc.reporters.paths import from_repository_root
from briefc.reporters.terminal import harmless
from briefc.reporters.text import summary

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    unchecked = [
        _command("error", failure.cause, file=from_repository_root(failure.path), title="briefc")
        for failure in report.failures
    ]
    # GitHub shows only the first few annotations, so the worst come first and a total last.
    findings = sorted(report.findings, key=lambda found: -SEVERITIES.index(found.severity))
    return "\n".join([*unchecked, *map(_annotation, findings), summary(report, findings), ""])


def _annotation(finding: Finding) -> str:
    place = {"line": finding.line, "endLine": finding.end_line}
    if finding.line == finding.end_line:  # GitHub takes no columns across lines.
        place |= {"col": finding.column, "endColumn": finding.end_column}
    return _command(
        _COMMANDS[finding.severity],
        "\n".join(filter(None, (finding.message, finding.help))),
        file=from_repository_root(finding.path),
        **place,
        title=finding.rule,
    )


def _command(name: str, message: str, **properties: object) -> str:
    pairs = (f"{key}={str(it).translate(_PROPERTY_ESCAPES)}" for key, it in properties.items())
    line = f"::{name} {','.join(pairs)}::{message.translate(_MESSAGE_ESCAPES)}"
    # The runner's older command form counts anywhere in a line.
    return harmless(line).replace("##[", "## [")
