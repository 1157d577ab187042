"""Reading and linting the other workflows. tests/workflows/ has a sound brief in each format."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from saving import WAYS

import briefc
from briefc.formats.profiles import WORDING

FIXTURES = Path(__file__).parent / "workflows"
# Criteria and tasks, for each file that has any.
COUNTS = {
    "pilot-spec": {"2027-01-04-loan-reminders.md": (4, 2)},
    "circuit": {"brief.md": (2, 0), "plan.md": (0, 2)},
    "autopilot": {"spec.md": (2, 3), "progress.json": (0, 3)},
    "foundation": {"evidence.yaml": (2, 0), "tasks.md": (0, 2)},
    "openspec": {"specs/mail/spec.md": (2, 0), "tasks.md": (0, 3)},
    "speckit": {"spec.md": (2, 0), "tasks.md": (0, 3)},
    "kiro": {"requirements.md": (3, 0), "tasks.md": (0, 4)},
}
PLAN = "pilot-spec/2027-01-04-loan-reminders.md"
# A file, a change to it, the rule that this trips, and the text that the finding starts at.
FAULTS = [
    (PLAN, "Status: PENDING", "Status: COMPLETE", "plan-status-mismatch", "COMPLETE"),
    (PLAN, "- [ ] Task 2", "- [x] Task 2", "plan-status-mismatch", "PENDING"),
    (PLAN, "- [ ] Verify: `pytest tests/test_remind.py`", "", "missing-definition-of-done", "###"),
    (PLAN, "**Owner:** User", "", "missing-user-action", "### Task 2"),
    (PLAN, "The page shows `Saved`", "", "incomplete-scenario", "### TS-001"),
    (PLAN, "** Task 1", "** Task 1, Task 7", "unknown-dependency", "7"),
    (PLAN, "test_loans.py`", "test_loans.py || true`", "command-cannot-fail", "pytest"),
    ("circuit/brief.md", "The loans table and a nightly job.", "", "empty-section", "## Scope"),
    ("circuit/brief.md", "make test", "echo ok", "command-cannot-fail", "echo"),
    ("circuit/plan.md", "- `make test`", "Look it over.", "missing-command", "## Verif"),
    ("circuit/plan.md", "- `make test`", "- TBD", "placeholder-command", "TBD"),
    ("circuit/plan.md", "[x] **Config:** N/A", "[ ] Config", "unanswered-adjacent-output", "Co"),
    (
        "circuit/plan.md",
        "[x] **Config:** N/A",
        "[ ] Config: any?",
        "unanswered-adjacent-output",
        "Co",
    ),
    ("circuit/brief.md", "The loans table and a nightly job.", "<what>", "empty-section", "## Sc"),
    ("circuit/verification.md", "PASS", "FAIL, 3 tests PASS", "failed-verification", "FAIL"),
    ("circuit/verification.md", "PASS", "**FAIL**", "failed-verification", "FAIL"),
    ("circuit/result.md", "## PR Summary", "## Summary", "empty-section", "# Result"),
    ("autopilot/spec.md", "Task 3** ", "Task 3** [depends:2] ", "dependency-cycle", "3]"),
    ("autopilot/progress.json", '"id": 3', '"id": 4', "progress-file-mismatch", '{"id": 4'),
    ("autopilot/progress.json", "[1, 3]", "[1]", "progress-file-mismatch", '{"id": 2'),
    ("autopilot/progress.json", "BUILDING", "COMPLETE", "progress-file-mismatch", "COMPLETE"),
    ("autopilot/spec.md", "[ ] **Task 2", "[x] **Task 2", "progress-file-mismatch", "2**"),
    ("foundation/tasks.md", "sent,subject", "sent", "uncovered-claim", "subject"),
    ("foundation/tasks.md", "sent,subject", "sent,subject,late", "unknown-criterion", "late"),
    ("foundation/tasks.md", "`pytest tests/test_loans.py`", "TODO", "placeholder-command", "TODO"),
    ("foundation/tasks.md", "are sent", "are sent, then /land", "invalid-task", "T001"),
    (
        "foundation/execution.yaml",
        '"make", "test", "ARGS=-x -q"',
        '"true"',
        "command-cannot-fail",
        "true",
    ),
    ("openspec/specs/mail/spec.md", "SHALL", "should", "missing-shall", "### Req"),
    ("openspec/specs/mail/spec.md", "REMOVED", "MODIFIED", "missing-scenario", "### Req"),
    ("openspec/tasks.md", "1.1 Store", "3.1 Store", "misnumbered-task", "3.1"),
    ("speckit/spec.md", "is due.", "is [NEEDS CLARIFICATION: due?]", "open-clarification", "[NE"),
    ("speckit/tasks.md", "T001, T002)", "T001, T009)", "unknown-dependency", "T009"),
    ("kiro/requirements.md", "SHALL be", "is", "not-ears", "THE email"),
    ("kiro/tasks.md", "1.2, 2.1_", "1.2, 2.4_", "unknown-criterion", "2.4"),
    (
        "kiro/tasks.md",
        "[-] 2. ",
        "[ ] 3: Log _Requirements: 8.1_\n- [ ] 2. ",
        "unknown-criterion",
        "8",
    ),
    ("kiro/tasks.md", '"2.2"]', '"2.9"]', "unknown-dependency", "2.9"),
]


@pytest.fixture(autouse=True)
def _fixtures(project):
    shutil.copytree(FIXTURES, project, dirs_exist_ok=True)


def change(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


def structural(report):
    assert not report.failures
    return [found for found in report.findings if found.rule not in WORDING]


def exported(path):
    return json.loads(briefc.render(path, "json"))


@pytest.mark.parametrize("format", COUNTS)
def test_a_folder_is_one_brief_and_each_file_has_its_own_counts(format):
    report = briefc.lint(format)
    assert structural(report) == [] and not report.skipped
    assert {file.format for file in report.files} == {format}
    counts = {file.path: (file.criteria, file.tasks) for file in report.files if any(file[2:])}
    assert counts == {f"{format}/{name}": each for name, each in COUNTS[format].items()}


@pytest.mark.parametrize(("format", "name"), [(f, n) for f in COUNTS for n in COUNTS[f]])
def test_a_file_is_recognised_by_content_and_not_faulted_for_what_others_hold(format, name):
    path = Path(format, name)
    for report in briefc.lint(path), briefc.lint_text(path.read_text()):
        assert [file[1:] for file in report.files] == [(format, *COUNTS[format][name])]
        assert structural(report) == []


@pytest.mark.parametrize("format", COUNTS)
def test_what_is_read(format, snapshot):
    assert exported(format) == snapshot


@pytest.mark.parametrize(("path", "old", "new", "rule", "start"), FAULTS)
def test_a_fault_is_found_where_it_stands(path, old, new, rule, start):
    change(path, old, new)
    found = next(f for f in structural(briefc.lint(path.split("/")[0])) if f.rule == rule)
    line = Path(found.path).read_text().split("\n")[found.line - 1]
    assert line[found.column - 1 :].startswith(start)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("format", COUNTS)
def test_the_way_of_saving_changes_nothing(format, way):
    def outcome():
        report, brief = briefc.lint(format), briefc.load(format)
        alone = [briefc.lint_text(Path(format, n).read_text()).files for n in COUNTS[format]]
        return (
            report.files,
            alone,
            sorted((f.path, f.rule, f.severity, f.criterion or "") for f in report.findings),
            [briefc.text.fold(text) for text in (brief.goal, *(c.text for c in brief.criteria))],
            [
                (t.id, briefc.text.fold(t.title), t.done, t.depends_on, t.covers)
                for t in brief.tasks
            ],
            [briefc.text.fold(each) for part in (brief, *brief.tasks) for each in part.verify],
        )

    change(*next(fault[:3] for fault in FAULTS if fault[0].startswith(format)))
    clean = outcome()
    for path in Path(format).rglob("*.*"):
        if path.suffix == ".md" or way in ("crlf", "byte order mark", "no final newline"):
            path.write_bytes(WAYS[way](path.read_text()).encode())
    assert outcome() == clean


@pytest.mark.parametrize(
    "opening",
    [
        "# Reminders\n\n## Goal\n\nRemind.\n\n## Tasks\n\n- [ ] 1. Store\n- [ ] 1.1 Send",
        "# Spec: Reminders\n\n## Goal\n\nRemind.\n\n## Tasks\n\n- Store\n- Send",
        "# Reminders\n\nType: Feature\nStatus: Open",
        "# Brief: Reminders\n\n## Objective\n\nRemind.",
        "## Why\n\nThey forget.\n\n## What changes\n\n- A job",
        "# Product Requirements Document\n\n**User Story:** I want mail.\n\n- **FR-001**: Mail",
        "# Reminders\n\n## 1. Tasks\n\n- [ ] 1.1 Store\n- [ ] T001 Send",
        "# Brief: Reminders\n\n## Objective\n\nRemind.\n\n## Verification Commands\n\n`make`",
        "# Implementation Plan\n\n## Tasks\n\n- [ ] 1. Store\n  - Requirements: 2 GB of disk",
        "# PRD: Reminders\n\n## Requirement 1: Mail\n\n**Acceptance Criteria:** below",
        "# Reminders\n\n```\n### Requirement: Mail\n#### Scenario: Due\n```",
    ],
)
def test_a_story_that_resembles_a_workflow_is_a_draft(opening):
    report = briefc.lint_text(f"{opening}\n\n## Acceptance Criteria\n\n- One email is sent.\n")
    assert [file[1:3] for file in report.files] == [("draft", 1)]


def test_files_that_only_share_a_workflows_names_are_each_checked(write):
    write("mixed/brief.md", "# Mail\n\n## Acceptance Criteria\n\n- One email is sent.\n")
    write("mixed/plan.md", Path(PLAN).read_text())
    write("mixed/design.md", "# Design\n\nA job.\n")
    report = briefc.lint("mixed")
    assert [file.format for file in report.files] == ["draft", "pilot-spec"]
    assert report.skipped == ("mixed/design.md",)


def test_with_no_path_the_usual_folders_are_found_but_not_the_ignored_or_archived(git, write):
    homes = {
        "pilot-spec": "docs/plans",
        "circuit": ".circuit/circuit-runs/loans/artifacts",
        "autopilot": ".autopilot",
        "openspec": "app/openspec/changes/mail",
        "foundation": "openspec/changes/loans",
        "speckit": "specs/001-loans",
        "kiro": ".kiro/specs/loans",
    }
    for format, home in homes.items():
        shutil.copytree(format, home)
    shutil.copytree("kiro", ".kiro/specs/ignored")
    shutil.copytree("openspec/specs", "openspec/changes/archive/old/specs")
    shutil.rmtree("openspec/specs")
    write(".gitignore", "ignored/\n")
    write("tests/specs/story.md", "# Mail\n\n## Acceptance Criteria\n\n- One email is sent.\n")
    report = briefc.lint()
    assert structural(report) == []
    assert {file.format for file in report.files} == set(homes)
    assert all(file.path.startswith(homes[file.format]) for file in report.files)


def test_a_tree_of_briefs_is_not_exported_as_one(run):
    result = run("export", ".", "--to", "json")
    assert result.exit_code == 2 and "is a folder of 7 briefs" in result.stderr


def test_a_kiro_bug_fix(write):
    write(
        "bugfix.md",
        "# Bugfix Requirements Document\n\n## Bug Analysis\n\n### Current Behavior (Defect)\n\n"
        "1.1 WHEN a loan is due THEN the system sends two emails\n\n"
        "### Expected Behavior (Correct)\n\n"
        "2.1 WHEN a loan is due THEN the system\nSHALL send one\n"
        "2.2 THE log SHALL have one line\n\n### Unchanged Behavior (Regression Prevention)\n\n"
        "3.1 WHEN a loan is returned THEN the system SHALL CONTINUE TO send none\n",
    )
    brief = briefc.load("bugfix.md")
    assert (brief.format, [c.id for c in brief.criteria]) == ("kiro", ["2.1", "2.2", "3.1"])
    assert brief.criteria[0].text == "WHEN a loan is due THEN the system SHALL send one"


def test_autopilots_heading_shape(write):
    write(
        "spec.md",
        "# Spec: Mail\n\n## Goal\n\nRemind.\n\n## Tasks\n\n### Task 1: Store [mode:python]\n"
        "**Description**: Add a date.\n**Files**: `a.py`\n\n### Task 2 — Send [depends:1]\n\n"
        "## Definition of Done\n\n- `make test` exits 0\n",
    )
    tasks = [(t.title, t.objective, t.depends_on) for t in briefc.load("spec.md").tasks]
    assert tasks == [("Store", "Add a date.", ()), ("Send", None, ("1",))]


def test_a_compiled_claim_takes_its_steps_from_the_delta_spec():
    shutil.copytree("openspec/specs", "foundation/specs")
    change(
        "foundation/evidence.yaml",
        "A loan due today puts one email in the test outbox.",
        "A loan is due",
    )
    first, _ = briefc.load("foundation").criteria
    assert first.id == "sent" and first.text.startswith("**WHEN** a loan is due today **THEN**")


def test_broken_json_is_named_with_its_line(run):
    change("foundation/evidence.yaml", '"low"},', '"low"}')
    result = run("lint", "foundation")
    assert result.exit_code == 2
    assert "evidence.yaml: is not valid JSON" in result.stderr and "line 5" in result.stderr


def test_a_cycle_is_named():
    change("foundation/tasks.md", "[paths:loans.py]", "[depends:T001]")
    (found,) = structural(briefc.lint("foundation"))
    assert found.message.endswith("T001 -> T002 -> T001")


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        *[
            (command, "command-cannot-fail")
            for command in (
                *(
                    "true",
                    ":",
                    "exit 0",
                    "echo 'a && b'",
                    "make || true",
                    "make || :",
                    "make; true",
                ),
                *("make || echo failed", "cd a && make || exit 0", "sh -c 'make || true'"),
                "make || true && echo done",
                *("make | true", "(make || true)", "make || true # for now", "/bin/true"),
            )
        ],
        *[(c, "placeholder-command") for c in ("TBD", "<command>", "pytest <file>", "TODO: add")],
        *[
            (command, None)
            for command in (
                *("make && echo ok", "echo a | grep a", "rm x || true; make", "grep '|| true' a"),
                *("make && echo ok || exit 1", "sort <a >b", "[ -f a ]", "! grep TODO a", "trueno"),
                *("set -e; make; echo ok", "todo.sh list", "test $(make || true) = 1", "(a; b)"),
            )
        ],
    ],
)
def test_verify_commands(command, rule):
    report = briefc.lint_text(f"- [ ] **T001** Mail is sent — verify: `{command}`\n")
    assert [found.rule for found in report.findings] == ([rule] if rule else [])


def imported_by(*paths):
    script = "import sys, briefc; briefc.lint(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_only_the_readers_that_are_needed_are_imported(write):
    readers = {f"briefc.formats.{format.replace('-', '_')}" for format in COUNTS}
    write("draft.md", "## Goal\n\nRemind.\n\n## Acceptance Criteria\n\n- One email is sent.\n")
    assert not imported_by("draft.md") & readers
    assert readers <= imported_by(".")
    assert not imported_by(".") & {*readers, "marko"}
