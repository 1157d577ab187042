"""Lines that Pilot's parser would miss, and their fixes."""

import pytest
from earned import CHARGE, EARNED, PATH, STARTED, edited, faults, problems

import briefc

DRAFT = edited("Approved: Yes", "Approved: No", text=STARTED)


def grammar(text):
    return [problem for problem in problems(text) if problem.rule == "pilot-grammar"]


def fixed(text):
    edits = [edit for problem in grammar(text) for edit in problem.edits]
    for span, replacement in sorted(edits, key=lambda edit: -edit.span.start):
        text = text[: span.start] + replacement + text[span.end :]
    return text


MENDABLE = [
    ("test card in a", "test card\n      in a"),
    ("- [ ] Criterion 2", "* [ ] Criterion 2"),
    ("- [ ] Task 2", "2. [ ] Task 2"),
    ("- [ ] Criterion", "  - [ ] Criterion"),
    ("- [ ] Criterion 2", "- [ ]\xa0Criterion 2"),
    ("Criterion 1: (oracle)", "Criterion 1 (Oracle):"),
    ("Criterion 1: (oracle)", "Criterion 1 **[ORACLE]**:"),
    ("Criterion 2: ", "**Criterion 2:** "),
    (f"Criterion 2: {CHARGE}", f"**Criterion 2: {CHARGE}**"),
    ("Criterion 2: ", "criterion 2 - "),
    ("Criterion 2: ", "Criterion 2:"),
    ("Criterion 2: ", ""),
    ("- [ ] Task 1: Payment form", "- [ ] Task 1: Payment\n  form"),
    ("## Acceptance Criteria", "## acceptance criteria"),
    ("## Round Log", "Round Log\n---------"),
    ("## Progress Tracking", "## Progress Tracking "),
    ("### Task 2: ", "### Task 2 — "),
    ("**Objective:** Send", "Objective: Send"),
    ("**Goal:** A shopper", "Goal: A\nshopper"),
    ("Status: PENDING", "**Status:** pending"),
    ("Rounds: 0", "rounds:   0"),
]


@pytest.mark.parametrize(("old", "new"), MENDABLE)
def test_a_missed_line_is_mended(old, new):
    text = edited(old, new, text=DRAFT)
    assert grammar(text) and faults(text) == []
    assert fixed(text) == DRAFT


def test_a_capital_tick_stays_a_tick():
    text = edited("[ ] Task 1", "[X] Task 1", text=DRAFT)
    assert fixed(text) == text.replace("[X]", "[x]")


def test_asides_and_comments_survive():
    line = f"Criterion 2 (added later): {CHARGE} <!-- briefc: ignore score -- a count -->"
    text = edited(f"Criterion 2: {CHARGE}", line, text=DRAFT)
    assert fixed(text) == text.replace(" (added later):", ": (added later)")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("Criterion 2:", "Criterion 2a:"),
        ("Criterion 2:", "AC2:"),
        ("[ ] Task 2", "[~] Task 2"),
        ("Criterion 1: (oracle)", "Criterion 1 (oracle, from the ticket):"),
        ("Approved: No", "Approved: No, 3 May"),
        ("**Objective:** Send", "**Objective (revised):** Send"),
        ("Task 3", "Task 4"),
    ],
)
def test_no_fix_where_something_would_be_lost(old, new):
    found = grammar(edited(old, new, text=DRAFT))
    assert found and not any(problem.edits for problem in found)


def test_a_locked_file_gets_the_line_to_type_and_typing_it_is_not_drift(git, write):
    text = edited("Criterion 2:", "Criterion 2 (added later):", text=STARTED)
    [problem] = grammar(text)
    line = f"- [ ] Criterion 2: (added later) {CHARGE}"
    assert line in problem.help and not problem.edits
    write(PATH, text)
    git.commit()
    write(PATH, text.replace(problem.span.written, line))
    found = {finding.rule for finding in briefc.lint(PATH).findings}
    assert found.isdisjoint({"pilot-grammar", "criterion-drift"})


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
        lambda text: text.replace("- ", "* ").replace("[x]", "[X]"),
        lambda text: text.replace("  - ", "\t- "),
        lambda text: text.replace(": ", ":\xa0").replace(" — ", "\xa0—\xa0"),
        lambda text: text.lower(),
    ],
)
@pytest.mark.parametrize(
    "text", [EARNED, edited("pass (212", "fail (212", "3/3", "2/3", "- Docs: README.md\n", "")]
)
def test_a_differently_saved_file_has_the_same_lifecycle_findings(save, text):
    assert faults(save(text)) == faults(text)
