"""`briefc export`: word for word, inventing nothing, losing nothing."""

import json
import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import briefc

EXAMPLES = Path(__file__).parents[1] / "examples"
BUILDOUT = EXAMPLES / "docs/builds/2027-01-02-offline-search.md"
DRAFT = EXAMPLES / "repaired-draft.md"
LIST = "- `make a` exits 0.\n- `make b` exits 0.\n- `make c` exits 0.\n"
TARGETS = ["generic", "claude", "codex", "buildout", "json"]
PIECES = [
    *("{{ 7 * 7 }}", "{% raw %}", "{# #}", "$ARGUMENTS", "$1", "!`ls`", "`a | b`", "``", "|"),
    *("<b>&amp;", "\\n", "%s", "**", "_", "[x]", "#", '"', "’", "\x1b[0m", "\u2028", "a\xa0b"),
    *("日本語", "עברית", "🙂", "e\u0301", "Criterion 2", "Goal:", "---", "a  b"),
]
criterion_texts = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1),
    max_size=6,
).map(lambda pieces: " ".join(["It prints", *pieces, "once."]))


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("source", [DRAFT, BUILDOUT], ids=["draft", "buildout"])
def test_snapshot(source, target, snapshot):
    text = briefc.render(source, target)
    assert re.sub(r"(?m)^Created: .*", "Created: DATE", text) == snapshot


@given(st.lists(criterion_texts, min_size=1, max_size=3))
def test_any_criterion_text_arrives_unchanged(run, texts):
    draft = "Goal: Print.\n## Criteria\n" + "".join(f"- {text}\n" for text in texts)
    outputs = {to: run("export", "-", "--to", to, "--force", stdin=draft).stdout for to in TARGETS}
    again = run("export", "-", "--to", "json", stdin=outputs["buildout"]).stdout
    for parsed in (outputs.pop("json"), again):
        assert [criterion["text"] for criterion in json.loads(parsed)["criteria"]] == texts
    assert all(f": {text}\n" in output for text in texts for output in outputs.values())


def test_a_buildout_reads_back_as_the_same_brief(write):
    copy = write("copy.md", briefc.render(BUILDOUT, "buildout"))
    assert briefc.render(copy, "json") == briefc.render(BUILDOUT, "json")
    assert briefc.lint(copy).findings == ()


def test_a_buildout_is_written_in_pilots_grammar(write):
    write(
        "a.md",
        "Goal: Ship.\n\nMisfire: AC7 catches it before Task 0.\n## Tasks\n* [X] Task 0: Plan\n"
        "## Criteria\n* AC3 (oracle): `make a`\n  exits 0.\n* AC7: `make b` exits 0.\n",
    )
    lines = briefc.render("a.md", "buildout").splitlines()
    assert {
        f"Created: {date.today()}",
        "Approved: No",
        "**Misfire:** Criterion 2 catches it before Task 1.",
        "- [ ] Criterion 1: (oracle) `make a` exits 0.",
        "- [x] Task 1: Plan",
        "### Task 1: Plan",
    } <= set(lines)


def test_a_bare_list_needs_a_goal_and_an_oracle(run):
    blocked = run("export", "-", stdin=LIST)
    assert (blocked.exit_code, blocked.stdout) == (1, "")
    assert "missing-goal" in blocked.stderr and "missing-oracle" in blocked.stderr
    result = run("export", "-", "--goal", "It builds.", "--oracle", "2", stdin=LIST)
    assert result.stdout.startswith("Goal: It builds.\n")
    assert "Criterion 2: (oracle) `make b`" in result.stdout
    assert "draft three to seven" in result.stdout and "no tasks" in result.stderr
    assert "its ids: 1, 2, 3" in run("export", "-", "--oracle", "9", stdin=LIST).stderr


def test_force_exports_despite_errors_and_json_never_refuses(run):
    assert run("export", "-", "--force", stdin=LIST).exit_code == 0
    assert run("export", "-", "--to", "json", stdin=LIST).exit_code == 0
    with pytest.raises(briefc.Blocked) as blocked:
        briefc.render(EXAMPLES / "weak-draft.md")
    assert blocked.value.report.at_least("error")


def test_choosing_criteria_from_a_locked_contract_is_not_drift(git, run, write):
    path = write("docs/builds/a.md", BUILDOUT.read_bytes())
    git.commit()
    result = run("export", path, "--criteria", "1,2")
    assert result.exit_code == 0 and "npm test" not in result.stdout


def test_a_drafts_task_links_are_read_and_checked(write):
    tasks = "## Tasks\n1. Build\n   - Depends on: Task 2\n2. Test\n   - Verify: `make || true`\n"
    brief = briefc.load(write("a.md", f"Goal: Ship.\n{tasks}## Criteria\n{LIST}"))
    assert [(t.depends_on, t.verify) for t in brief.tasks] == [
        (("2",), ()),
        ((), ("make || true",)),
    ]
    assert "command-cannot-fail" in {finding.rule for finding in briefc.lint("a.md").findings}


def test_a_locked_oracle_cannot_be_swapped(run):
    assert "a new oracle is a new run" in run("export", BUILDOUT, "--oracle", "4").stderr


def test_output_is_not_overwritten_without_force_and_the_source_never(run, write):
    source, out = write("a.md", DRAFT.read_bytes()), write("out.md", "mine")
    assert run("export", source, "-o", out).exit_code == 2
    assert out.read_text() == "mine"
    assert run("export", source, "-o", out, "--force").exit_code == 0
    assert out.read_text(encoding="utf-8") == briefc.render(source)
    assert run("export", source, "-o", "./a.md", "--force").exit_code == 2
    assert source.read_bytes() == DRAFT.read_bytes()


@pytest.mark.parametrize("host", ["claude", "codex"])
@pytest.mark.parametrize("goal", ["It builds.", "🙂" * 200, "word " * 900])
def test_the_goal_line_fits_and_cuts_nothing(host, goal, run):
    options = ("--to", host, "--goal", goal, "--oracle", "1")
    assert not run("export", "-", *options, stdin=LIST).stdout.startswith("/goal")
    (line,) = run("export", "-", *options, "-o", "my run/brief.md", stdin=LIST).stdout.splitlines()
    assert line.startswith("/goal ") and "`my run/brief.md`" in line and "(4)" in line
    assert len(line.encode("utf-16-le")) // 2 <= 800
    assert (goal in line) == (len(goal) < 20) == (goal[:5] in line)
    assert goal.strip() in Path("my run/brief.md").read_text(encoding="utf-8")


def test_own_template(run, write):
    write("mine.j2", '{{ goal }} {{ criteria | length }}\n{% include "protocol.md.j2" %}')
    output = run("export", DRAFT, "--template", "mine.j2").stdout
    assert "as a spreadsheet. 5\n## How the run is judged" in output


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", "line 2"),
        ("\n\n{{ gaol }}", "line 3: 'gaol' is undefined"),
        ("{{ 1 // 0 }}", "zero"),
        ("{{ goal.__class__.__mro__ }}", "unsafe"),
        ('{% include "../pyproject.toml" %}', "no template"),
    ],
)
def test_a_faulty_template_is_named(template, cause, run, write):
    result = run("export", DRAFT, "--template", write("mine.j2", template))
    assert result.exit_code == 2
    assert result.stderr.startswith("error: mine.j2: ") and cause in result.stderr


@pytest.mark.parametrize("first", ["generic", "claude", "codex"])
@pytest.mark.parametrize("source", [DRAFT, BUILDOUT], ids=["draft", "resumed"])
def test_exporting_an_exported_brief_repeats_nothing_and_keeps_its_rounds(write, source, first):
    copy = write("brief.md", briefc.render(source, first))
    assert briefc.render(copy, "codex") == briefc.render(source, "codex")


def test_a_line_added_to_an_exported_protocol_is_kept(write):
    copy = write("brief.md", briefc.render(DRAFT, "generic") + "8. Never deploy on a Friday.\n")
    assert "8. Never deploy on a Friday." in briefc.render(copy, "claude")
