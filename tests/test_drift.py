"""The contract against its first committed locked version."""

import pytest
from earned import CHARGE, ORACLE, PATH, SPEED, STARTED, edited

import briefc

EMPTY_LOG = "_No rounds yet._"
SLOWER = ("200 ms", "900 ms")
THIRD = f"- [ ] Criterion 3: {SPEED}\n"


@pytest.fixture
def drift(git, write):
    """Commit a locked Buildout; then lint it with some replacements made."""
    write(PATH, STARTED)
    git.commit()

    def after(*replacements, path=PATH):
        report = briefc.lint(write(path, edited(*replacements, text=STARTED)))
        found = [finding for finding in report.findings if "drift" in finding.rule]
        assert all(finding.severity == "error" for finding in found)
        return found

    return after


def rules(findings):
    return [finding.rule for finding in findings]


@pytest.mark.parametrize(
    "change",
    [
        ("[ ]", "[x]"),
        ("test card in a", "test card\n  in a"),
        ("\n", "\r\n"),
        ("Criterion 1: (oracle)", "**Criterion 1 (ORACLE):**"),
        ("Criterion 2", "Criterion 7", "Criterion 1", "Criterion 2"),
        (THIRD, "", "- [ ] Criterion 1", f"{THIRD}- [ ] Criterion 1"),
        (THIRD, f"{THIRD}- [ ] Criterion 4: `pytest` exits 0.\n"),
        (CHARGE, f"{CHARGE}\n  - Evidence: one charge of 12.00."),
        (CHARGE, f"{CHARGE} <!-- seen on Monday -->"),
        ("Payment form", "Card form"),
    ],
)
def test_what_is_not_drift(drift, change):
    assert drift(*change) == []


@pytest.mark.parametrize(
    "change",
    [
        ("in a browser", "in a unit test"),
        ("(oracle) ", ""),
        ("(oracle) ", "", "Criterion 2: ", "Criterion 2: (oracle) "),
        (f"- [ ] Criterion 1: (oracle) {ORACLE}\n", ""),
        (f"- [ ] Criterion 1: (oracle) {ORACLE}\n", f"<!-- - [ ] Criterion 1: {ORACLE} -->\n"),
        (ORACLE, f"~~{ORACLE}~~"),
        ("Criterion 1:", "Criterion 1 (waived):"),
        ("A test card buys something.", "The form is there."),
        ("in a browser", "in a unit test", "Approved: Yes", "Approved: No"),
        ("in a browser", "in a unit test", "Type: Build\n", "", "Status: PENDING\n", ""),
        ("in a browser", "in a unit test", EMPTY_LOG, "- Criterion 1 reworded by the user."),
    ],
)
def test_the_oracle_never_changes(drift, change):
    assert rules(drift(*change)) == ["oracle-drift"]


@pytest.mark.parametrize("change", [SLOWER, (THIRD, ""), (THIRD, f"\n```\n{THIRD}```\n")])
def test_another_criterion_changed_without_a_note(drift, change):
    assert rules(drift(*change)) == ["criterion-drift"]


def test_the_finding_shows_before_and_after(drift):
    [finding] = drift(*SLOWER)
    assert SPEED in finding.message and SPEED.replace(*SLOWER) in finding.message
    assert finding.criterion == "3"


@pytest.mark.parametrize(
    "note",
    [
        "- Criterion 3 reworded at the user's request.",
        "- Criterion 3 changed from 200 ms to 900 ms.",
        "- Round 1: Judge: 2/3 pass. Failing: Criterion 3 — 850 ms.\n- Changed Criterion 3.",
        "- Round 1: Failing: Criterion 3 — slow; the user then relaxed Criterion 3.",
        "- The user agreed to raise the limit in\n  criterion 3 to 900 ms.",
        "- Criterion 3 rewrite (with consent):\n  Before: 200 ms.\n  After: 900 ms.",
        '- Criterion 3. Before: "200 ms". After: "900 ms".',
        "- Criterion 3: changed by the user; the host is slow.",
        "- Criteria 2 and 3 were revised.",
        "- User clarification: Criterion 3 previously required 200 ms.",
        "- Criterion 3 now allows 900 ms, as the user asked.",
        "- C3 relaxed.",
        '- Criterion 3: "under 200 ms" → "under 900 ms".',
        "- The user asked for 900 ms instead of 200 in Criterion 3.",
        "- Criterion 3 is 900 ms, per the user.",
        "- The user changed the speed criterion to 900 ms.",
        "- Criterion 3: the user approved raising the limit.",
        "- The user raised the limit for Criterion 3.",
        "- Criterion 3 failed twice, so the user changed Criterion 3.",
        "- Criterion 3 改写（经用户同意）。",
        f'- Replaced "{SPEED}" with a higher limit.',
    ],
)
def test_a_note_in_the_log_allows_it(drift, note):
    assert drift(*SLOWER, EMPTY_LOG, note) == []


@pytest.mark.parametrize(
    "entry",
    [
        "- Round 1: Judge: 2/3 pass. Failing: Criterion 3 — 850 ms after the cache was removed.",
        f"- Round 1: changed the cache. Judge: 2/3 pass. Failing: Criterion 3 — {SPEED}",
        "- Round 1: Failing: Criterion 3 — changed from 150 ms to 850 ms.",
        "- Criterion 3: removed queries brought it to 850 ms.",
        "- Criterion 3 changed from fail to pass.",
        "- Criterion 3: the wording of the timing report shows 850 ms.",
        "- Reworded the query for Criterion 3.",
        "- Rewrote the query to meet Criterion 3.",
        "- Round 1: updated the user table for Criterion 3.",
        "- Added Task 4 for Criterion 3, as the user asked.",
        "- Criterion 3 was not changed.",
        "- Criterion 2 reworded at the user's request.",
        "- Task 3 dropped.",
        "- Criterion 3: the user requested the page, which took 850 ms.",
        "<!-- Criterion 3 reworded. -->",
    ],
)
def test_other_entries_do_not(drift, entry):
    assert rules(drift(*SLOWER, EMPTY_LOG, entry)) == ["criterion-drift"]


def test_a_note_from_before_the_lock_does_not(git, write):
    noted = edited(EMPTY_LOG, "- Criterion 3 was reworded after the review.", text=STARTED)
    write(PATH, noted)
    git.commit()
    write(PATH, edited(*SLOWER, "reworded after", "reworded\n  after", text=noted))
    assert "criterion-drift" in rules(briefc.lint(PATH).findings)


def test_a_note_on_a_dropped_criterion_does_not_cover_the_one_that_took_its_number(drift):
    dropped = (f"- [ ] Criterion 2: {CHARGE}\n", "", "Criterion 3", "Criterion 2")
    note = (EMPTY_LOG, "- Criterion 2 dropped at the user's request.")
    assert drift(*dropped, *note) == []
    assert rules(drift(*dropped, *note, *SLOWER)) == ["criterion-drift"]


def test_neither_committing_nor_renaming_hides_it(drift, git):
    git("mv", PATH, "docs/builds/pay.md")
    assert drift(path="docs/builds/pay.md") == []
    drift(*SLOWER, path="docs/builds/pay.md")
    git.commit()
    assert rules(drift(*SLOWER, path="docs/builds/pay.md")) == ["criterion-drift"]


def test_a_draft_may_change_freely(git, write):
    write(PATH, edited("Approved: Yes", "Approved: No", text=STARTED))
    git.commit()
    write(PATH, edited("in a browser", "in Firefox", text=STARTED))
    assert not [rule for rule in rules(briefc.lint(PATH).findings) if "drift" in rule]


def test_under_new_only_a_further_change_blocks(drift, git, write):
    drift(*SLOWER)
    git.commit()
    drift(*SLOWER, "[ ] Task", "[x] Task")
    assert briefc.lint(PATH, new_since="HEAD").exit_code() == 0
    drift("200 ms", "5000 ms")
    assert rules(briefc.lint(PATH, new_since="HEAD").at_least("error")) == ["criterion-drift"]


@pytest.mark.parametrize(
    ("locked", "rule"),
    [
        (ORACLE, "oracle-drift"),
        ("A test card buys something.", "oracle-drift"),
        (CHARGE, "criterion-drift"),
    ],
)
@pytest.mark.parametrize(
    ("later", "drifts"),
    [
        ("Then `grep -V x log` exits 0.", True),
        ("THEN `grep -v x log` exits 0.", False),
        ("Then grep -v x log exits 0.", False),
    ],
)
def test_case_counts_only_in_code(git, write, locked, rule, later, drifts):
    write(PATH, edited(locked, "Then `grep -v x log` exits 0.", text=STARTED))
    git.commit()
    report = briefc.lint(write(PATH, edited(locked, later, text=STARTED)))
    assert [found for found in rules(report.findings) if "drift" in found] == [rule] * drifts
