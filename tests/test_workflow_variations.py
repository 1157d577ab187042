"""The workflows' files as they come when people and agents stray from the templates."""

import pytest

import briefc
from briefc.formats.profiles import WORDING

KIRO = "# Requirements Document\n\n### Requirement 2\n\n"
EARS = "THE job SHALL mail"
BUGFIX = "## Bug Analysis\n\n### Expected Behavior (Correct)\n\n"
SPECKIT = "# Feature Specification: Mail\n\n"
STEPS = "**Given** a loan, **When** it is due, **Then** one email is sent"
DELTA = "## ADDED Requirements\n\n### Requirement: Mail\n\nIt SHALL mail.\n\n"
SCENARIO = "#### Scenario: Due\n\n- It mails\n"
PLAN = "Status: VERIFIED\nApproved: Yes\nIterations: 0\n\n### Task 1: Mail\n\n"
AUTOPILOT = "# Spec: Mail\n\n## Goal\n\nRemind.\n\n## Tasks\n\n"


def faults(path):
    report = briefc.lint(path)
    assert not report.failures
    return [(f.rule, f.severity) for f in report.findings if f.rule not in WORDING]


@pytest.mark.parametrize(
    ("text", "format", "criteria"),
    [
        (f"{KIRO}#### Acceptance Criteria\n\n- 2.4 {EARS}", "kiro", {"2.4": EARS}),
        (f"{KIRO}**Acceptance Criteria:**\n2.4 {EARS}", "kiro", {"2.4": EARS}),
        (
            f"{KIRO}- **FR-001**: Mail\n\n**Acceptance Criteria**\n\n1. {EARS}",
            "kiro",
            {"2.1": EARS},
        ),
        (
            f"# Requirements: Mail\n\n### REQ-3\n\n#### Acceptance Criteria\n\n1. {EARS}",
            "kiro",
            {"3.1": EARS},
        ),
        (f"{BUGFIX}1. {EARS}", "kiro", {"2.1": EARS}),
        (f"{SPECKIT}1. **Due**: {STEPS}", "speckit", {"1": f"**Due**: {STEPS}"}),
        (f"{SPECKIT}## Success Criteria\n\n- It mails", "speckit", {"1": "It mails"}),
        (
            f"# Mail\n\n**Feature Branch**: `1`\n\n### Acceptance Criteria\n\n1. {STEPS}",
            "speckit",
            {"1": STEPS},
        ),
        (
            f"{SPECKIT}Use [NEEDS CLARIFICATION: specific question] in doubt.\n\n1. {STEPS}",
            "speckit",
            {"1": STEPS},
        ),
        (f"{DELTA}- **FR-001**: Mail\n\n{SCENARIO}", "openspec", {"1": "It mails"}),
        (f"{AUTOPILOT}### Task 1: Mail\n\n#### Acceptance Criteria\n\n- It mails", "autopilot", {}),
    ],
)
def test_criteria(write, text, format, criteria):
    write("file.md", text)
    brief = briefc.load("file.md")
    assert (brief.format, {c.id: c.text for c in brief.criteria}) == (format, criteria)
    assert faults("file.md") == []


@pytest.mark.parametrize(
    ("text", "format", "depends_on"),
    [
        (
            "# Tasks: Mail\n\n- [ ] [P] T001 Do\n- [ ] `T002` **[US1]** Do\n  - Depends on: T001",
            "speckit",
            {"T001": (), "T002": ("T001",)},
        ),
        (
            AUTOPILOT
            + "### Task 1: Do\n### Task 2: Do [depends:Task 1]\n### Task 3: Do [depends:1-2]",
            "autopilot",
            {"1": (), "2": ("1",), "3": ("1", "2")},
        ),
        (
            "# Implementation Plan\n\n- [ ] 1. Do\n- [ ] 2) Do\n\n## Task Dependency Graph\n\n```\n"
            '{"waves": [{"tasks": ["1"]}, {"tasks": ["2"], "depends_on": [1]}]}\n```',
            "kiro",
            {"1": (), "2": ("1",)},
        ),
        ("# Implementation Plan\n\n## 1. Store\n\n- [ ] 1.1 Do", "openspec", {"1.1": ()}),
    ],
)
def test_tasks(write, text, format, depends_on):
    write("file.md", text)
    brief = briefc.load("file.md")
    assert (brief.format, {t.id: t.depends_on for t in brief.tasks}) == (format, depends_on)
    assert {task.title for task in brief.tasks} == {"Do"} and faults("file.md") == []


@pytest.mark.parametrize(
    "text",
    [
        "# Tool\n\nIt mails.\n\n## Roadmap\n\n- [x] 1.0 Release\n- [ ] 1.1 Plugins",
        "# Tasks\n\n- [ ] 1. Buy milk\n- [ ] 2. Walk the dog",
        "# Mail\n\nApproved: Yes\n\n### Task 1: Mail\n\n## Success Criteria\n\n- It mails",
    ],
)
def test_an_ordinary_document_is_no_workflows(write, text):
    write("docs/page.md", text)
    assert {file.format for file in briefc.lint("docs").files} <= {"draft"}


def test_kiro_cites_stretches_and_criteria_with_labels_of_their_own(write):
    listed = "".join(f"- AC{n}: {EARS} {n} times\n" for n in (1, 2, 3))
    write("a/requirements.md", f"### Requirement 1\n\n#### Acceptance Criteria\n\n{listed}")
    write("a/tasks.md", "- [ ] 1. Mail\n  - _Requirements: 1.1–1.3_\n")
    assert briefc.load("a").tasks[0].covers == ("1.1", "1.2", "1.3") and faults("a") == []


def test_a_bug_fixs_statement_keeps_its_bullets(write):
    write("bugfix.md", f"{BUGFIX}2.1 {EARS}:\n- the title\n\n2.2 {EARS} once\n")
    assert [c.details for c in briefc.load("bugfix.md").criteria] == ["- the title", None]


def test_a_quoted_input_of_several_paragraphs_gives_a_goal_without_its_mark(write):
    write("spec.md", f'{SPECKIT}**Input**: User description: "Remind.\n\nThey forget."\n')
    assert briefc.load("spec.md").goal == "Remind."


def test_a_plan_may_group_its_boxes_and_lack_a_checklist(write):
    table = "### TS-001: Due\n\n**Priority:** High\n\n| Do | Expected |\n|---|---|\n| Wait | Mail |"
    groups = "Server:\n- [ ] It mails\n\n**Page:**\n- [ ] It shows"
    write("plan.md", f"{PLAN}**Definition of Done:**\n\n{groups}\n\n{table}\n")
    assert [c.text for c in briefc.load("plan.md").criteria] == ["It mails", "It shows"]
    assert faults("plan.md") == [("plan-status-mismatch", "warning")]


def test_a_plain_changes_design_and_task_style_are_not_held_against_it(write):
    write("a/.openspec.yaml", "schema: spec-driven\n")
    write("a/proposal.md", "## Why\n\nThey forget.\n\n## What Changes\n\n- A job\n")
    write("a/specs/mail/spec.md", DELTA + SCENARIO)
    write("a/design.md", "# Design\n\n### Requirement: Mail\n\nCron does it.\n")
    write("a/tasks.md", "- [ ] T001 Store — verify: look\n- [ ] T002 Send\n")
    assert briefc.load("a").format == "openspec" and faults("a") == []


def test_a_change_with_specs_must_cover_its_claims(write):
    write("a/evidence.yaml", '{"version": 2, "claims": [{"id": "due", "scenario": "Due"}]}')
    write("a/specs/mail/spec.md", DELTA + SCENARIO)
    write("a/tasks.md", "- [ ] **T001** Mail — verify: `make test`\n")
    assert faults("a") == [("uncovered-claim", "warning")]


@pytest.mark.parametrize("result", ["PASS, where it gave FAIL", "FAIL, then PASS", "PASS (0 FAIL)"])
def test_a_pass_that_mentions_a_failure(write, result):
    write("v.md", f"# Verification: Mail\n\n## Verification Results\n\n- `make`: {result}\n")
    assert faults("v.md") == []


def test_a_file_in_circuits_folder_is_gated_however_little_it_holds(write):
    write(".circuit/result.md", "# Result: Mail\n\n## Changes\n\nA job.\n")
    assert faults(".circuit/result.md") == [("empty-section", "error")] * 2
