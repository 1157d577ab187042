"""What counts as a criterion, a task and a goal in what people type."""

import pytest

import briefc
from briefc import formats
from briefc.errors import NoBrief
from briefc.text import Source


def read(text, named=True):
    return formats.read([Source("draft.md", text)], named=named).brief


def texts(text):
    return [criterion.text for criterion in read(text).criteria]


@pytest.mark.parametrize(
    "text",
    [
        "- One holds.\n- Two holds.",
        "1) One holds.\n2) Two holds.",
        "1. One holds.\n1. Two holds.",
        "- [ ] One holds.\n- [X] Two holds.",
        "[ ] One holds.\n[x] Two holds.",
        "-[ ] One holds.\n-[x] Two holds.",
        "☐ One holds.\n☑ Two holds.",
        "• One holds.\n• Two holds.",
        "(a) One holds.\n(b) Two holds.",
        "-One holds.\n-Two holds.",
        "    - One holds.\n    - Two holds.",
        "\t- One holds.\n\t- Two holds.",
        "> - One holds.\n> - Two holds.",
        "One holds.\nTwo holds.",
        "One holds.\n\nTwo holds.\n",
        "Check these:\nOne holds.\nTwo holds.",
        "AC1: One holds.\nAC2: Two holds.",
        "- **[AC-1]** One holds.\n- (AC2) Two holds.",
        "- [Criterion 1] One holds.\n- ✅ Criterion 2: Two holds.",
        "**1.** One holds.\n**2.** Two holds.",
        "- 1.1 One holds.\n- 1.2. Two holds.",
        "- 2.1 One holds.\n- 3.1 Two holds.",
        "## Criteria\n- One holds.\n\n| ID | Criterion |\n|---|---|\n| AC2 | Two holds. |",
        "## Criteria\n| ID | Criterion |\n|---|---|\n| AC1 | One holds. |\n\n- AC2: Two holds.",
        "## Criteria\n- One holds.\n- Two holds.\n\n| ID | Test |\n|---|---|\n| AC2 | test_two |",
        "- **AC-1:** One holds.\n- **AC-2**: Two holds.",
        "- **Criterion 1: One holds.**\n- Criterion 2 — Two holds.",
        "- One\n  holds.\n- Two\nholds.",
        "- One holds.\n  - a detail\n- Two holds.",
        "1. One holds.\n  - a detail\n2.\tTwo holds.\n   - a detail",
        "- Speed\n  - One holds.\n- **Looks:**\n  - Two holds.",
        "# My list\n\n- One holds.\n- Two holds.",
        "Goal: Ship it.\n- One holds.\n- Two holds.",
        "Goal: Ship it.\nOne holds.\nTwo holds.",
        "Goal: Ship it.\nTasks:\n- Build\nDone when:\n- One holds.\n- Two holds.\nNotes:\n- Later",
        "Acceptance criteria\nOne holds.\nTwo holds.",
        "## Criteria\nAll of these:\n\n- One holds.\n\n### More\n\n- Two holds.\n## Notes\n- Later",
        "## Criteria\n| Id | Criterion |\n|---|---|\n| 1 | One holds. |\n| 2 | Two holds. |",
        "## Criteria\n<details>\n<summary>All</summary>\n- One holds.\n- Two holds.\n\n</details>",
        "## Criteria\n- One holds.\n- Two holds.\n## Round Log\n### Criteria\n- [x] Passed",
        "- One holds.\n```\n- fenced\n```\n- Two holds.\n~~~\n## Criteria\n- fenced\n~~~",
        "- One holds. <!-- why -->\n<!--\n- hidden\n\n- hidden\n-->\n- Two <!-- x --> holds.",
        "- One holds. <!--\n- hidden -->\n- Two holds.",
        "- [ ] One holds.\n      ```\n      - [ ] fenced\n      ```\n- [ ] Two holds.",
        "## Criteria\n### AC1: One holds.\n### AC2: Two holds.",
        "- [ ] Task 1: Build\n- [ ] Criterion 1: One holds.\n- [ ] Criterion 2: Two holds.",
        "<!-- first --> - One holds.\n- Two holds.",
        "**AC1:**\n- One\n- holds.\n\n**AC2:**\n- Two holds.",
        "- [ ] AC1:\n  - One holds.\n- [ ] AC2: Two holds.",
        "## Criteria\nThese:\n| Id | Criterion |\n|-|-|\n| 1 | One holds. |\n| 2 | Two holds. |",
        "1.One holds.\n2.Two holds.",
        "AC1. One holds.\nAC-2 - Two holds.",
        "## My list\n- One holds.\n- Two holds.",
        "# Title\n\nWe want it.\n\nThey ask for it.\n\n- [ ] One holds.\n- [ ] Two holds.",
        "h2. Description\nShip it.\n\nh2. Acceptance Criteria\n* One holds.\n* Two holds.",
        "Description\nShip it.\nAcceptance criteria\nOne holds.\nTwo holds.\nNotes\nAsk first",
        "The acceptance criteria are:\n- One holds.\n- Two holds.\n\nNice to have:\n- Three",
        "Things to do:\n- Build\n\nTrue at the end:\n- One holds.\n- Two holds.",
        "# Acceptance Criteria\n## Login\n- One holds.\n## Logout\n- Two holds.",
        "# Tasks\n- Build\n# Criteria\n- One holds.\n- Two holds.",
        "## Criteria\n### Must have\n- One holds.\n- Two holds.",
        "Criteria:\n\nMust have:\n- One holds.\n- Two holds.",
        "## Criteria\n### 1. One holds.\n### 2. Two holds.",
        "## Criteria\n### AC1: One holds.\n- a detail\n### AC2: Two holds.\nEvidence: a log.",
        "## Success metrics\n- More sales\n## Acceptance criteria\n- One holds.\n- Two holds.",
        "# Essay\nWrite it.\n## Requirements\n- One holds.\n- Two holds.",
        "# Bug\n## Steps to reproduce\n1. Open\n## Checklist\n- [ ] One holds.\n- [ ] Two holds.",
        "## Goal\nShip it.\n## Verification\n- One holds.\n- Two holds.",
        "# Plan\n## Things\n- AC1: One holds.\n- AC2: Two holds.\n## Else\n- Later",
    ],
)
def test_two_criteria(text):
    assert texts(text) == ["One holds.", "Two holds."]


@pytest.mark.parametrize(
    "heading",
    [
        "## Acceptance Criteria",
        "# acceptance criteria:",
        "### ✅ Success criteria (must all pass)",
        "## 4. Definition of Done",
        "## **Done when**",
        "Exit criteria\n---",
        "**Acceptance Criteria**",
        "**Acceptance criteria:**",
        "ACCEPTANCE CRITERIA:",
        "##Acceptance Criteria",
        "## Acceptance Criteria for the beta",
        "## Definition of done for the beta",
        "## How we'll know it's done",
    ],
)
def test_criteria_headings(heading):
    brief = read(f"# Plan\n\n## Notes\n\n- A note.\n\n{heading}\n- One holds.\n", named=False)
    assert [criterion.text for criterion in brief.criteria] == ["One holds."]


@pytest.mark.parametrize(
    "line",
    [
        "(oracle) It holds.",
        "**[ORACLE]** It holds.",
        "Oracle: It holds.",
        "**Oracle:** It holds.",
        "It holds. (oracle)",
        "It holds (Oracle).",
        "Criterion 1 (oracle): It holds.",
        "Criterion 1 **[ORACLE]**: It holds.",
        "Criterion 1 (oracle, reworded): It holds.",
        "Criterion 1: (oracle) It holds.",
        "Criterion 1（oracle）：It holds.",
        "It holds. — oracle",
        "It holds. <- this is the oracle",
        "🎯 (oracle) It holds.",
    ],
)
@pytest.mark.parametrize("bullet", ["- ", "- [ ] ", ""])
def test_oracle_marks(bullet, line):
    other = "Criterion 2: Two holds." if "Criterion" in line else "Two holds."
    first, second = read(f"{bullet}{line}\n{bullet}{other}\n").criteria
    assert (first.text, first.oracle, second.oracle) == ("It holds.", True, False)


@pytest.mark.parametrize(
    "line",
    [
        "The price oracle restarts.",
        "Oracle prices are cached.",
        "The price feed (oracle) restarts.",
        "One database is dropped - Oracle",
        'The page shows "Feed (oracle): down".',
        "The mark is `(oracle)`",
        "A `<!--` in code is kept, and so is `-->`.",
        ">40% of requests are cached.",
        "[Docs](https://example.com) load.",
        "Criterion 2 of the policy is quoted.",
        "C4 diagrams render.",
    ],
)
def test_look_alikes_are_text(line):
    (criterion,) = read(f"- {line}\n").criteria
    assert (criterion.text, criterion.oracle) == (line, False)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("**Speed (oracle):** It holds.", "**Speed:** It holds."),
        ("**Speed:** (oracle) It holds.", "**Speed:** It holds."),
        ("It holds (oracle). Evidence: a log.", "It holds. Evidence: a log."),
        ("It prints (oracle):", "It prints:"),
    ],
)
def test_an_oracle_mark_inside_the_text(line, text):
    (criterion,) = read(f"- {line}\n").criteria
    assert (criterion.text, criterion.oracle) == (text, True)


def test_a_table_row_keeps_all_its_cells():
    table = "| Id | Criterion | Evidence |\n|-|-|-|\n| AC4 | It holds (oracle) | `make` |"
    (criterion,) = read(f"## Criteria\n{table}").criteria
    assert (criterion.id, criterion.text, criterion.oracle) == ("AC4", "It holds | `make`", True)


@pytest.mark.parametrize("title", ["### AC7: Paying (oracle)", "**AC7 (oracle): Paying**\n"])
@pytest.mark.parametrize(
    "body", ["Given a cart\nThen it empties", "- Given a cart\n- Then it empties"]
)
def test_a_criterion_takes_the_label_and_mark_of_its_title(title, body):
    (found,) = read(f"## Criteria\n{title}\n{body}").criteria
    assert (found.id, found.name, found.oracle) == ("AC7", "Paying", True)
    assert found.text == "Given a cart Then it empties"


@pytest.mark.parametrize("header", ["### Admin page\n", "**Admin page**\n", "- Admin page\n  "])
def test_an_export_keeps_the_title_and_the_groups(write, header):
    write("draft.md", f"# Reports\nShip it.\n## Criteria\n{header}- It shows 3 rows.\n")
    exported = briefc.render("draft.md", force=True)
    assert "\n# Reports\n" in exported
    assert "**Admin page**\n\n- [ ] Criterion 1: It shows 3 rows." in exported
    assert not read(exported).tasks


@pytest.mark.parametrize(
    "task",
    [
        "### 1. Build\nMake the form.",
        "### Build\nMake the form.\n- with a name",
        "### Phase 1\n1. Build\n   Objective: Make the form.",
        "### Task 1: Build\nObjective as planned: Wait.\n\nObjective (revised): Make the form.",
    ],
)
def test_a_task_with_its_objective(task):
    (found,) = read(f"# Plan\n## Tasks\n{task}\n").tasks
    assert (found.title, found.objective) == ("Build", "Make the form.")


def test_a_remark_beside_the_criteria_label_is_kept():
    brief = read("Acceptance criteria: judged on the slow phone.\n- One holds.")
    assert "slow phone" in brief.notes[0].body


def test_a_goal_written_as_a_list_is_one_line():
    assert read("## Goal\n- Invite\n- Expire\n## Criteria\n- A.").goal == "Invite; Expire"


def test_a_scenario_is_one_criterion():
    steps = "- Given a cart\n- When I pay\n- Then I get a receipt\n- And stock falls\n"
    assert len(texts(steps + steps)) == 2
    assert len(texts("- When I pay, then I get a receipt.\n- When I cancel, then I do not.")) == 2


def test_a_scenario_paragraph_counts_beside_lists():
    text = (
        "## Criteria\nAll of:\n### Pay\nGiven a cart\nWhen I pay\nThen it empties\n### More\n- B."
    )
    assert texts(text) == ["Given a cart When I pay Then it empties", "B."]


def test_a_remark_after_a_bare_list_is_not_its_goal():
    assert read("- One holds.\n\nThanks for looking.\n").goal is None


def test_a_short_entry_keeps_its_sub_bullets():
    brief = read(
        "## Tasks\n- Build it\n  - Start with the form.\n## Criteria\n- Tests pass\n  - unit"
    )
    assert [task.title for task in brief.tasks] == ["Build it"]
    assert [(c.text, c.details) for c in brief.criteria] == [("Tests pass", "- unit")]


def test_labelled_boxes_are_a_buildouts_criteria_under_any_heading():
    assert texts("Type: Build\n## Things\n- [ ] AC1: One holds.\n- A remark.") == ["One holds."]


def test_ids_are_labels_else_positions():
    ids = [c.id for c in read("- Criterion 2a: A.\n- AC7: B.\n- C.").criteria]
    assert ids == ["2a", "AC7", "3"]


def test_what_is_nested_under_a_lead_in_is_judged_with_it():
    (criterion,) = read("- The report page shows all of these:\n  - a total\n  - a date").criteria
    assert criterion.claim == "The report page shows all of these: - a total\n- a date"


@pytest.mark.parametrize(
    "opening",
    [
        "**Goal:** Ship it.",
        "Goal: Ship\nit.",
        "## Goal\n\nShip it.\n\nBecause we said so.",
        "## Goal: Ship it.",
        "# Title\n\nShip it.",
        "# Title\n\nOwner: sales\n\n## Description\n\nShip it.",
        "## Summary\n- **Goal:** Ship it.",
        "GOAL\nShip it.",
        "My goal: Ship it.",
        "Description\nShip it.",
        "# Title\n## Goals\n- Ship it.",
        "### Problem\nIt is late.\n### Proposed solution\nShip it.",
    ],
)
def test_goals(opening):
    assert read(f"{opening}\n\n## Acceptance Criteria\n\n- One holds.\n").goal == "Ship it."


def test_tasks_pair_the_checklist_with_their_sections():
    brief = read(
        "Type: Build\n\n## Progress Tracking\n- [x] Task 0: Plan\n- [ ] Task 1: Build\n"
        "## Implementation Tasks\n### Task 1: Make\n**Objective (revised):** Make\nit.\n"
        "### Task 0: Think\nObjective: Think.\n### Task 2: Ship\n"
    )
    assert [(t.id, t.title, t.objective, t.done) for t in brief.tasks] == [
        ("0", "Plan", "Think.", True),
        ("1", "Build", "Make it.", False),
        ("2", "Ship", None, False),
    ]
    assert brief.goal is None


def test_a_buildout_header_as_people_write_it():
    brief = read(
        "# Search\n\n**Type:** Build\nstatus: IN PROGRESS\nApproved: Yes, 3 May\nRounds: 9\n"
        "## Summary\nGoal: Find it.\nOracle: It is found.\n**Assumed:**\n- one\n- two\n"
    )
    assert (brief.format, brief.title, brief.run[:3]) == (
        "buildout",
        "Search",
        ("IN PROGRESS", True, 9),
    )
    assert (brief.goal, brief.oracle, brief.assumed) == ("Find it.", "It is found.", "- one\n- two")


@pytest.mark.parametrize(
    "text",
    [
        "# Tool\n\nIt does things.\n\n## Install\n\n- Run it\n\n## Requirements\n\n- Python\n",
        "# Notes\n\nSome thoughts.\n",
        '{"name": "tool"}\n',
        "```\n- only a fence\n```\n",
        "<!-- - only a comment -->\n",
    ],
)
def test_no_brief_even_when_named(text):
    with pytest.raises(NoBrief):
        read(text)


def rules(text):
    return {finding.rule for finding in briefc.lint_text(text).findings}


def test_a_bare_list_is_asked_only_for_its_oracle():
    listed = "- `make a` exits 0.\n- `make b` exits 0.\n- `make c` exits 0.\n"
    assert rules(listed) == rules(f"## Acceptance Criteria\n{listed}") == {"missing-oracle"}
    assert "missing-goal" in rules(f"# Title\n## Acceptance Criteria\n{listed}")


@pytest.mark.parametrize(
    ("text", "rule", "reported"),
    [
        ("- It loads in 200 ms. The log is empty.", "several-sentences", True),
        ("- It greets Ms. Lee.", "several-sentences", False),
        ("- It loads within [X] seconds.", "placeholder", True),
        ("- No lorem ipsum remains on an iPhone X.", "placeholder", False),
        ("Goal: Ship.\nMisfire: N/A\n## Criteria\n- A.", "missing-misfire", True),
        ("Goal: Ship.\nMisfire: None of it is run.\n## Criteria\n- A.", "missing-misfire", False),
        ("Goal: Ship.\nOracle: Criterion 1 (it pays)\n## Criteria\n- A.", "missing-oracle", False),
    ],
)
def test_rule_boundaries(text, rule, reported):
    assert (rule in rules(text)) == reported


def test_an_oracle_named_only_in_the_summary_is_a_warning():
    text = "Goal: Ship.\n\nOracle: A user pays.\n\n## Criteria\n- `make` exits 0.\n"
    (finding,) = [f for f in briefc.lint_text(text).findings if f.rule == "missing-oracle"]
    assert (finding.severity, finding.line) == ("warning", 3)
    assert "`- (oracle) ...`" in finding.help
    assert "missing-oracle" not in rules(text.replace("A user pays", "Criterion 1"))


@pytest.mark.parametrize(
    "front",
    [
        "---\ngoal: Orders export as CSV.\nowner: sales\n---",
        '---\nowner: sales\nGoal: "Orders export as CSV."\n---',
        "---\ngoal: >-\n  Orders export\n  as CSV.\nowner: sales\n---",
        "+++\ngoal = 'Orders export as CSV.'\n+++",
    ],
)
def test_a_goal_in_front_matter(front):
    criteria = "\n## Acceptance Criteria\n- One holds.\n"
    assert read(front + criteria).goal == "Orders export as CSV."
    assert read(f"{front}\nGoal: Another.\n{criteria}").goal == "Another."


def test_a_task_keeps_the_name_of_its_phase():
    tasks = "## Tasks\n### Phase 1: Backend\n- Write the query\n\n**Screens**\n- Add a button\n"
    brief = read(f"{tasks}## Acceptance Criteria\n- One holds.\n")
    assert [task.tags for task in brief.tasks] == [("Phase 1: Backend",), ("Screens",)]


@pytest.mark.parametrize(
    "lines",
    [
        ["1.5 GB uploads succeed.", "The log is empty."],
        ["2.1 GHz networks are listed."],
        ["1.1 GB uploads succeed.", "2.4 GHz networks are listed."],
        ["200: It opens.", "201: It is made."],
        ["3.11: The suite passes.", "3.12: The suite passes."],
        ["#12: Login works.", "#15: Logout works."],
        ["[AC-1] One holds.", "[AC-1] Two holds."],
        ["`AC-1` is closed.", "[AC-2](a.md) is closed."],
    ],
)
def test_subject_matter_is_no_label(lines):
    assert texts("".join(f"- {line}\n" for line in lines)) == lines
