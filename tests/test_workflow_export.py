"""Exports from the other workflows, and to them."""

import json
import re
import shutil
from pathlib import Path

import pytest
from fuzzing import mutations
from hypothesis import given, settings
from hypothesis import strategies as st

import briefc
from briefc.export import export_file
from briefc.formats.profiles import WORDING

FIXTURES = Path(__file__).parent / "workflows"
FORMATS = sorted(folder.name for folder in FIXTURES.iterdir())
WRITTEN = ("pilot-spec", "circuit", "autopilot", "openspec")
TARGETS = ("generic", "claude", "codex", "buildout", *WRITTEN)
SECTIONS = {"Scope": "The job.", "Output Types": "Code.", "Approach": "Use cron."}


@pytest.fixture(autouse=True)
def _fixtures(project):
    shutil.copytree(FIXTURES, project, dirs_exist_ok=True)


def export(source, to):
    """Export with whatever the target needs and an option can supply, and read the result."""
    shutil.rmtree("out", ignore_errors=True)
    options = {
        "buildout": {"oracle": briefc.load(source).criteria[0].id},
        "circuit": {"verify": ["make check"]},
        "pilot-spec": {
            "verify": ["make check"] if source in ("kiro", "openspec", "speckit") else []
        },
    }
    export_file(source, to, output=f"out/{to}", force=True, **options.get(to, {}))
    return briefc.load(f"out/{to}")


def links(brief):
    titles = {task.id: task.title for task in brief.tasks}
    return {
        task.title: ([titles[id] for id in task.depends_on], task.verify) for task in brief.tasks
    }


@pytest.mark.parametrize("to", TARGETS)
@pytest.mark.parametrize("format", FORMATS)
def test_any_format_exports_to_any_target(format, to):
    source, back = briefc.load(format), export(format, to)
    assert [c.text for c in back.criteria] == [c.text for c in source.criteria]
    assert links(back).keys() == links(source).keys()
    if to in WRITTEN:
        assert back.format == to
        for title, (earlier, verify) in links(source).items():
            assert links(back)[title] == (earlier, verify or links(back)[title][1])
        errors = briefc.lint(f"out/{to}").at_least("error")
        assert [found for found in errors if found.rule not in WORDING] == []


@pytest.mark.parametrize("to", ["generic", "buildout", *WRITTEN])
def test_what_is_written(to, snapshot):
    export("foundation", to)
    paths = sorted(path for path in Path("out").rglob("*") if path.is_file())
    text = "".join(f"==> {path.as_posix()}\n{path.read_text()}" for path in paths)
    assert re.sub(r"\d{4}-\d\d-\d\d", "DATE", text).split("## How the run")[0] == snapshot


WORDS = st.sampled_from(
    [
        *("mail", "2", "1.", "#", ">", "-", "[x]", "|", "`a|b`", "``", "{{", "x }}", "$ARGUMENTS"),
        *("**WHEN**", "THEN", "Note:", "**Files:**", "<b>", "邮件", "é", "\\", "*", "“q”", "—"),
    ]
)
TEXTS = st.lists(WORDS, min_size=1, max_size=6).map(" ".join)


@pytest.mark.parametrize("to", TARGETS)
@settings(max_examples=25)
@given(texts=st.lists(TEXTS, min_size=1, max_size=4), data=st.data())
def test_criteria_tasks_and_dependencies_survive(to, texts, data):
    count = data.draw(st.integers(1, 4))
    lines = []
    for number in data.draw(st.permutations(range(1, count + 1))):
        earlier = data.draw(st.sets(st.integers(1, number))) - {number}
        depends = "".join(f" [depends:T00{n}]" for n in sorted(earlier))
        title = f"Part {number} {data.draw(TEXTS).replace('``', '')} end"
        lines.append(f"- [ ] **T00{number}** {title}{depends} — verify: `make t{number}`\n")
    claims = [{"id": f"c{n}", "scenario": text} for n, text in enumerate(texts)]
    Path("foundation/tasks.md").write_text("".join(lines))
    Path("foundation/evidence.yaml").write_text(json.dumps({"version": 2, "claims": claims}))
    source, back = briefc.load("foundation"), export("foundation", to)
    assert [criterion.text for criterion in back.criteria] == texts
    titles = [task.title for task in back.tasks]
    assert sorted(titles) == sorted(task.title for task in source.tasks)
    if to in WRITTEN:
        assert links(back) == links(source)
    if to != "autopilot":  # The others run their tasks in order.
        for title, (earlier, _) in links(source).items():
            assert all(titles.index(each) < titles.index(title) for each in earlier)


def test_a_portable_brief_needs_no_oracle(run):
    result = run("export", "foundation/tasks.md")
    assert result.exit_code == 0
    assert result.stdout.index("Due dates are") < result.stdout.index("Reminders are")
    assert "`pytest tests/test_loans.py`" in result.stdout


@pytest.mark.parametrize(
    ("source", "to", "gaps"),
    [
        ("kiro", "buildout", ["an oracle"]),
        ("kiro", "circuit", ["Verification Commands"]),
        ("kiro/tasks.md", "pilot-spec", ["a goal"]),
        ("speckit", "pilot-spec", ["a Definition of Done for task T001"]),
        ("kiro/requirements.md", "autopilot", ["tasks"]),
        ("foundation/tasks.md", "openspec", ["a goal", "acceptance criteria"]),
    ],
)
def test_gaps_are_named_and_nothing_is_written(run, source, to, gaps):
    result = run("export", source, "--to", to, "-o", "out", "--force")
    assert result.exit_code == 2 and not Path("out").exists()
    assert all(gap in result.stderr for gap in gaps)


DRAFT = """**Goal:** Borrowers are reminded.

## Tasks

### Task 1: Send

**Objective:** Mail each borrower.

**Dependencies:** Task 2 (for the date)

### Task 2: Store

## Acceptance Criteria

- One email is sent.

## Verification

- `make test`
"""


@pytest.mark.parametrize(
    ("to", "remark"),
    [
        ("circuit", "only refer to the slices: Scope, Output Types;"),
        ("autopilot", "Wrote"),
        ("openspec", "renumbered"),
    ],
)
def test_a_complete_draft_needs_no_options(run, write, to, remark):
    write("draft.md", DRAFT + "\n## Approach\n\nUse cron.\n")
    result = run("export", "draft.md", "--to", to, "-o", "out/", "--force")
    assert result.exit_code == 0 and remark in result.stderr
    assert [f for f in briefc.lint("out").at_least("error") if f.rule not in WORDING] == []
    back = briefc.load("out")
    tasks = {task.title: task for task in back.tasks}
    assert [criterion.text for criterion in back.criteria] == ["One email is sent."]
    assert tasks["Send"].depends_on == (tasks["Store"].id,)
    assert tasks["Send"].objective == "Mail each borrower."


def test_given_sections_stand_in_the_circuit_files():
    export_file("foundation", "circuit", output="out", sections=SECTIONS, force=True)
    written = Path("out/brief.md").read_text() + Path("out/plan.md").read_text()
    assert all(
        f"## {name}\n\n{text}" in written for name, text in {**SECTIONS, "Scope": ""}.items()
    )


def test_an_autopilot_spec_without_criteria_is_written_without_them(run, write):
    write("spec.md", "# Spec: Mail\n\n## Goal\n\nRemind.\n\n## Tasks\n\n### Task 1: Send\n")
    result = run("export", "spec.md", "--to", "autopilot")
    assert "## Goal\n\nRemind.\n\n## Tasks" in result.stdout and "no criteria" in result.stderr


def test_a_command_that_a_criterion_mentions_is_still_a_verify_command():
    plan = next(Path("pilot-spec").iterdir())
    box = "- [ ] Verify: `pytest tests/test_loans.py`"
    plan.write_text(
        plan.read_text().replace(box, "- [ ] `make verify` passes\n\n**Verify:** `make verify`")
    )
    assert export("pilot-spec", "pilot-spec").tasks[0].verify == ("make verify",)


def test_remarks_say_what_the_target_could_not_hold(run):
    result = run("export", "kiro", "--to", "buildout", "--oracle", "1.2", "--force")
    assert "kept only as text: dependencies" in result.stderr
    assert "left out: the grouping of criteria" in result.stderr
    assert "does not read kiro/design.md" in result.stderr


def test_text_that_imitates_the_target_is_pointed_out(run):
    Path("openspec/tasks.md").write_text("## 1. Tags\n\n- [ ] 1.1 Parse [mode:x] in titles\n")
    assert "check the tasks" in run("export", "openspec", "--to", "autopilot", "--force").stderr


@pytest.mark.parametrize(
    ("source", "ids", "kept"),
    [
        ("kiro", "2.1, 1.1", ["1.1", "2.1"]),
        ("pilot-spec", "2-4", ["2", "3", "4"]),
        ("speckit", "SC-001", ["SC-001"]),
    ],
)
def test_criteria_chooses(run, source, ids, kept):
    result = run("export", source, "--to", "json", "--criteria", ids)
    assert [criterion["id"] for criterion in json.loads(result.stdout)["criteria"]] == kept


def test_criteria_applies_before_linting(run, write):
    write("list.md", "- (oracle) `make test` exits 0.\n- (oracle) `make lint` exits 0.\n")
    assert run("export", "list.md", "--goal", "Green.").exit_code == 1
    assert run("export", "list.md", "--goal", "Green.", "--criteria", "2").exit_code == 0
    chosen = export_file("kiro", criteria=["1.1"], force=True)
    assert not [found for found in chosen.report.findings if found.rule not in WORDING]


def test_an_unknown_id_is_refused(run):
    result = run("export", "kiro", "--criteria", "1.1,9")
    assert result.exit_code == 2 and "has no criterion `9`; its ids: 1.1, 1.2" in result.stderr


def test_a_folder_target_needs_a_folder_and_spares_its_source(run):
    assert "name one with -o" in run("export", "openspec", "--to", "openspec", "--force").stderr
    result = run("export", "openspec", "--to", "openspec", "-o", "openspec", "--force")
    assert result.exit_code == 2 and "is what is being exported" in result.stderr


def test_a_single_file_takes_its_usual_name_in_a_folder(run):
    run("export", "kiro", "--to", "autopilot", "-o", ".autopilot/", "--force")
    assert briefc.load(".autopilot/spec.md").format == "autopilot"


@settings(max_examples=40)
@given(data=st.data())
def test_a_damaged_folder_gives_no_traceback(run, data):
    path = data.draw(st.sampled_from(sorted(FIXTURES.rglob("*.*"))))
    copy = path.relative_to(FIXTURES)
    copy.write_bytes(data.draw(mutations([path.read_text()] * 9)).encode())
    folder, to = copy.parts[0], data.draw(st.sampled_from(TARGETS))
    options = ["--verify", "make", *(f"--section={name}=x" for name in SECTIONS), "--force"]
    assert run("lint", folder).exit_code in (0, 1, 2)
    assert run("lint", copy).exit_code in (0, 1, 2)
    assert run("export", folder, "--to", to, "-o", to + ".out", *options).exit_code in (0, 2)
    shutil.copy(path, copy)
