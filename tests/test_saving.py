"""A draft, a Buildout and the settings give the same findings however they were saved."""

from pathlib import Path

import pytest
from saving import WAYS

import briefc
from briefc.text import fold

EXAMPLES = Path(__file__).parents[1] / "examples"
DRAFT = """\
# Receipts

**Goal:** A shopper's receipt arrives by email.

## Tasks

- [x] Render the receipt
- [ ] Send it

## Acceptance Criteria

- [x] The subject line is "Your receipt".
- [ ] The receipt's layout is
  beautiful.
- [ ] It arrives within TBD seconds.
"""
BUILDOUT = (
    (EXAMPLES / "docs/builds/2027-01-02-offline-search.md")
    .read_text(encoding="utf-8")
    .replace("`npm test` exits 0.", "The results page's design is\n  beautiful.")
    .replace("300 kB", "TBD kB")
)
LIST = "- The layout is beautiful.\n- It arrives within TBD seconds.\n"


def outcome(path):
    """Each finding with the words at its columns, and the contract that was read."""
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    found = [
        (f.rule, f.severity, f.criterion, fold(lines[f.line - 1][f.column - 1 : f.end_column - 1]))
        for f in briefc.lint(path).findings
        if f.rule != "pilot-grammar"
    ]
    brief = briefc.load(path)
    return (
        [row if row[0] in ("feel-based", "placeholder") else row[:3] for row in found],
        [(c.id, fold(c.text), c.done, c.oracle) for c in brief.criteria],
        [(t.id, fold(t.title), t.done) for t in brief.tasks],
        fold(brief.goal or ""),
        brief.run.locked,
    )


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", [DRAFT, BUILDOUT, LIST], ids=["draft", "buildout", "list"])
def test_same_findings_at_the_right_columns(text, way, write):
    clean = outcome(write("clean.md", text))
    assert {"beautiful", "TBD"} <= {row[-1] for row in clean[0]}
    assert outcome(write("mes idées/café plan.md", WAYS[way](text))) == clean


@pytest.mark.parametrize(
    "way", ["crlf", "byte order mark", "no final newline", "trailing spaces", "curly quotes"]
)
def test_settings_are_read_however_saved(way, write):
    write("mes idées/briefc.toml", WAYS[way]('ignore\t=\xa0["placeholder"]\n'))
    rules = {finding.rule for finding in briefc.lint(write("mes idées/a.md", LIST)).findings}
    assert "feel-based" in rules and "placeholder" not in rules
