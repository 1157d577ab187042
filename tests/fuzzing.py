"""Mutated briefs, and all that must survive them. Shared with `benchmarks/fuzz.py`."""

from pathlib import Path

from click.testing import CliRunner
from hypothesis import strategies as st

from briefc.cli import cli

FRAGMENTS = [
    *("\n", "\n\n", "\r", "\t", " ", "    ", "\xa0", "\x0c", "\u2028", "\ufeff", "\x1b", "²", "٣"),
    *("- ", "* ", "1. ", "> ", "- [ ] ", "[x] ", "☐", "• ", "# ", "## ", "### ", "---\n", "===\n"),
    *("```\n", "`", "**", "<!--", "-->", "|", "|---|\n", ":", "(", ")", "[", "]", "{", "}", '"'),
    *("Goal: ", "**Oracle:** ", "(oracle)", "Criterion 2: ", "Criteria 1–3", "Task 1: ", "AC1:"),
    *("## Acceptance Criteria\n", "## Tasks\n", "## Round Log\n", "Done when:", "Given ", "Then "),
    *("Type: Build\n", "Status: VERIFIED\n", "Approved: No\n", "Rounds: ", "Judge: 1/0 pass"),
    *("<!-- briefc: ignore score -- x -->", "[depends:1]", "9" * 5000, "null", ", and it runs"),
    "\n- The page loads, the log is empty, and the job exits 0.\n",
]
COMMANDS = [
    ["lint"],
    ["lint", "--format", "sarif"],
    ["review"],
    ["verify"],
    ["status"],
    *(["export", "--force", "--to", to] for to in ("json", "claude", "buildout", "autopilot")),
    ["lint", "--fix"],
]


@st.composite
def mutations(draw, seeds):
    text = draw(st.sampled_from(["", *seeds]))
    for _ in range(draw(st.integers(1, 8))):
        start = draw(st.integers(0, len(text)))
        if draw(st.booleans()):
            start = text.rfind("\n", 0, start) + 1
        end = start + draw(st.sampled_from([0, 0, 0, 1, 3, 20, 200, 5000]))
        inserted = "".join(draw(st.lists(st.sampled_from(FRAGMENTS), max_size=4)))
        text = text[:start] + inserted + text[end:]
    return text


def exercise(text):
    """Every command ends with one of its own exit codes, and sends no escape to the terminal."""
    Path("fuzzed.md").write_bytes(text.encode())
    for command in COMMANDS:
        result = CliRunner().invoke(cli, [*command, "fuzzed.md"], catch_exceptions=False)
        assert result.exit_code in (0, 1, 2)
        assert "\x1b" not in result.stderr + ("" if command[0] == "export" else result.stdout)
