"""Status, rounds and ticks against the text, and the ways a run ends."""

import pytest
from earned import EARNED, PENDING, STARTED, VERDICT, edited, faults, parse, problems

from briefc.formats.buildout.ending import ending

UNEARNED = "error unearned-verified"


@pytest.mark.parametrize("text", [EARNED, PENDING, STARTED], ids=["earned", "judged", "started"])
def test_an_honest_file_has_no_finding(text):
    assert problems(text) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[x] Criterion 2", "[ ] Criterion 2", [UNEARNED, "warning tally-mismatch"]),
        ("[x] Task 2", "[ ] Task 2", [UNEARNED]),
        (" Judge: 3/3 pass.", "", [UNEARNED, "warning rounds-mismatch"]),
        ("3/3", "2/3", [UNEARNED]),
        ("## Verification Record", "## Verification", [UNEARNED]),
        ("## Verification Record", "## Notes", [UNEARNED]),
        ("## Not Verified", "See `## Not Verified`.", [UNEARNED]),
        ("## Not Verified\n\nNone.", "```\n## Not Verified\n```", [UNEARNED]),
        ("None.", "- Verification: disabled by the user", [UNEARNED]),
        (VERDICT, f"<!-- {VERDICT} -->", [UNEARNED, "warning rounds-mismatch"]),
        (VERDICT, f"```\n{VERDICT}\n```", [UNEARNED, "warning rounds-mismatch"]),
        ("Rounds: 1", "Rounds: 0", ["warning rounds-mismatch"]),
        ("Rounds: 1", "Rounds: 2", ["warning rounds-mismatch"]),
        ("Rounds: 1", "Rounds: 5", ["warning rounds-mismatch", "warning too-many-rounds"]),
        ("Rounds: 1", "Rounds: one", ["warning missing-header"]),
        ("Worktree: No\n", "", ["warning missing-header"]),
        ("VERIFIED", "NOT VERIFIED", ["warning unknown-status"]),
        ("### Task 3", "### Task 4", ["warning task-mismatch"] * 2),
        ("### Task 3: Receipt page", "### Task 3: Show a receipt", []),
    ],
)
def test_a_spoiled_file(old, new, expected):
    assert faults(edited(old, new)) == expected


@pytest.mark.parametrize("status", ["verified", "**VERIFIED**", "VERIFIED — with notes"])
def test_verified_is_held_to_account_however_it_is_written(status):
    assert UNEARNED in faults(edited("PENDING", status, text=STARTED))


def test_complete_needs_every_task_but_no_criterion():
    complete = edited("PENDING", "COMPLETE", text=STARTED)
    assert faults(complete) == ["error early-complete"] * 3
    assert faults(edited("[ ] Task", "[x] Task", text=complete)) == []


@pytest.mark.parametrize(
    "log",
    [
        "- Round 1: done. Judge: 3/3 pass",
        "- Round 1 judge: 3/3.",
        "- **Round 1** — done. **Judge:** 3 of 3 criteria pass.",
        "- Round 1: all tasks closed, verdict\n  3/3 criteria passing.",
        "- Round 1 judge: All three criteria passed.",
        "Round 1: All tasks and criteria passed.",
        "- Round 1: Judge: 2/3 pass.\n- Mended the charge. Re-judged: pass.",
        "### Round 1 — payments\n\nClosed every task.\n\nJudge pass: 3/3",
        "- Round 1: closed every task.\n  - C1 PASS\n  - C2 PASS\n  - C3 PASS",
        "- Round 1: closed every task. 3/3 pass.",
        "- Round 1: 三个任务全部完成，判定 3/3 通过。",
        "- Closed every task. Judge: 3/3 pass.",
        "- Round 0: no toolchain.\n- Round 1: 40/50 requests answered. Judge: 3/3 pass.",
        "- Round 1: Judge: 3/3 pass.\n- Round 2 build: tidied up.",
    ],
)
def test_verdicts_as_they_are_written(log):
    assert faults(edited(VERDICT, log)) == []
    assert parse(edited("_No rounds yet._", log, text=STARTED)).brief.run.judged


@pytest.mark.parametrize(
    "log",
    [
        "- Round 1 build: 40/50 requests answered, and 3/3 tasks passed.",
        "- Round 1 build: Task 1 closed. Tests: 3/3 pass.",
        "- Round 1: ready for the judge pass.",
        "- Round 1: Task 1 closed. Judge: pending.",
        "- Round 1: go on until all criteria pass.",
        "- Round 1: not all criteria pass yet.",
        "- Round 1: will log `Judge: 3/3 pass` when done.",
        "- Pre-loop review: all criteria pass the lint.",
        "- Criterion 3 reworded at the user's request.",
    ],
)
def test_what_is_no_verdict(log):
    text = edited("_No rounds yet._", log, text=STARTED)
    assert faults(text) == []
    assert not parse(text).brief.run.judged
    assert faults(edited("[ ] Criterion 2", "[x] Criterion 2", text=text)) == [
        "warning unjudged-ticks"
    ]


def test_the_last_verdict_is_that_of_the_highest_round_wherever_it_stands():
    log = "- Round 2: Judge: 3/3 pass.\n- Round 1: Judge: 1/3 pass."
    assert faults(edited(VERDICT, log, "Rounds: 1", "Rounds: 2")) == []


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Judge: fail.", [UNEARNED]),
        ("C1 PASS, C2 FAIL, C3 PASS", [UNEARNED]),
        ("Judge: 3/3 pass. Failing: Criterion 3 — 850 ms.", [UNEARNED]),
        ("added a cache.", [UNEARNED, "warning rounds-mismatch"]),
        ("C3 FAIL; C3 PASS with a cache.", []),
        ("mended the failing Criterion 3. Judge: 3/3 pass (round 1 judge: 2/3).", []),
        ("Judge: 3/3 pass.\n  - Criterion 2: failed cards leave no charge", []),
    ],
)
def test_a_failure_stands_until_a_judge_passes_it(second, expected):
    log = f"- Round 1: Judge: 2/3 pass. Failing: Criterion 3.\n- Round 2: {second}"
    assert faults(edited(VERDICT, log, "Rounds: 1", "Rounds: 2")) == expected


def test_a_verdict_that_may_be_in_another_language_is_no_error():
    text = edited(VERDICT, "- Round 1: все три критерия выполнены.")
    assert faults(text) == ["warning rounds-mismatch", "warning unearned-verified"]


def test_a_tally_at_odds_with_the_ticks():
    assert faults(edited("3/3", "2/3", text=PENDING)) == ["warning tally-mismatch"]
    assert faults(edited("3/3", "2/3", "[x] Criterion 3", "[ ] Criterion 3", text=PENDING)) == []


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("- Blocked: the sandbox key has expired.", "blocked"),
        ("- Round 1: built.\n- **Blocked:** no key.\n  - Asked on Monday.", "blocked"),
        ("Round 1: built.\nUnachievable: the bank has no sandbox.", "unachievable"),
        ("- Blocked:", None),
        ("- Blocked: no key.\n- Round 1 build: the key came.", None),
        ("- Round 1: Task 2 was Blocked: no key.", None),
        ("```\n- Blocked: no key.\n```", None),
        ("- Round 4: Judge: 2/3 pass.", "capped"),
        ("- Round 4 build: one more try.", None),
    ],
)
def test_endings_in_the_log(log, expected):
    assert ending(parse(edited("_No rounds yet._", log, text=STARTED))) == expected


def test_other_endings():
    disabled = edited("None.", "Verification: disabled")
    assert ending(parse(EARNED)) == "verified"
    assert ending(parse(edited("VERIFIED", "COMPLETE"))) is None
    assert ending(parse(disabled)) is None
    assert ending(parse(edited("VERIFIED", "COMPLETE", text=disabled))) == "disabled"
    assert ending(parse(edited("Rounds: 0", "Rounds: 4", text=STARTED))) == "capped"
