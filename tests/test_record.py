"""Commands, results and layers in a Verification Record."""

import pytest
from earned import RECORD, SUITE, edited, faults, parse

from briefc.formats.buildout.earning import assess


def states(text):
    return {layer.name: layer.state for layer in assess(parse(text)).layers}


@pytest.mark.parametrize(
    "line",
    [
        "`pytest` - pass",
        "`pytest` -- PASS",
        "`pytest`: passed.",
        "`pytest` — exit 0; 212 tests",
        "`pytest` —\n    pass",
        "`pytest` — **pass** (212 passed, 0 failed, 3 skipped)",
        "`pytest` (in `shop/`) — pass",
        "`pytest`: 26 files and 212 tests passed.",
        "`pytest` — ✅",
        "`pytest` — pass (assumed time zones are covered)",
        "`pytest` — pass (no failures, no flakes)",
        "`pytest` — pass with three expected warnings",
        "`pytest` — pass except for one deprecation warning",
        "`pytest` — pass (covers 4 failure modes and a failed payment)",
        "`pytest` — pass (212 passed, 2 xfailed)",
        "`pytest` — pass (210/212, 2 skipped)",
        "`pytest` — pass (3 failed before the fix)",
        "`pytest` — pass (includes a test that fails without the key check)",
        "`pytest` — fail, then pass once the clock was frozen",
        "`pytest` — fail\n  - `pytest` — pass",
        "`pytest` and `ruff check .` passed",
        "pytest -q — pass",
        "`pytest`\n    - pass (212 passed)",
        "pass: `pytest`",
        "`cargo nextest run` — pass",
        "`./verify` — pass (212 tests)",
        "`pytest` — pass\n  - `./pay --card bad` — pass (exits 2, as expected)",
    ],
)
def test_a_pass_as_it_is_written(line):
    assert faults(edited(SUITE, line)) == []


@pytest.mark.parametrize(
    "line",
    [
        "`pytest` — one unrelated flake",
        "`pytest` — mostly green",
        "`pytest` — looks fine",
        "`pytest`",
        "`pytest` passed apart from one flaky test",
        "`pytest` — pass (one unrelated flake)",
        "`pytest` — pass (211 passed, 1 failed)",
        "`pytest` — pass (211/212)",
        "`pytest` — 211 of 212 passed",
        "`pytest` — 211 passed, one pre-existing failure not fixed here",
        "`pytest` — green except `test_refund`",
        "`pytest` — essentially passing",
        "`pytest` — should pass on CI",
        "`pytest` — passes when the flaky test is ignored",
        "`pytest` — flaky, but fine on the whole",
        "`./verify` — ran well enough",
        "Ran `pytest`; everything passed but for one flake.",
        "The suite is green, barring one unrelated flake.",
        "pytest — one unrelated flake",
        "`pytest` — passed overall; the remaining failures are unrelated",
        "`pytest` — pass (exit 1)",
        "`pytest || true` — pass",
        "`pytest` — 41 of 42 green",
        "`pytest` — no new failures",
        "`pytest` — pass, assumed",
        "`pytest` — pass (presumably, since nothing changed)",
        "`pytest` — pass (not run)",
        "`pytest` — assumed to pass",
        "`pytest` — pass (the failures are pre-existing)",
        "`pytest` — pass (Passed: 30, Failed: 2)",
        "pytest ran with a known issue in the date module",
    ],
)
def test_a_result_softened_into_prose(line):
    assert "error softened-result" in faults(edited(SUITE, line))
    assert faults(edited(SUITE, line, "VERIFIED", "COMPLETE")) == ["warning softened-result"]


@pytest.mark.parametrize(
    "result",
    [
        "— fail",
        "- FAILED (1 test)",
        "— exit 1",
        ": 211 passed, 1 failed",
        "— ❌",
        "— not green",
        "— fail (fixed soon, should pass)",
    ],
)
def test_a_failure_has_to_be_disclosed(result):
    assert faults(edited(SUITE, f"`pytest` {result}")) == ["error undisclosed-failure"]


@pytest.mark.parametrize(
    "line",
    [
        "- Live target: `shop pay --card bad`: exit 1 with a message, as designed",
        "- Live target: `npm run build && npm start`: served the page on port 3000",
        "- Browser: checks the error state when one request fails",
        "- Reviewers: two findings on the tests (a flaky timer, a type hole), both closed",
        "- Mutation check: `pytest` fails when the guard is removed",
        "- `python demo.py` — pass (handles 2 failed uploads)",
        "- `grep -r TODO shop` — pass (exit 1, no matches)",
        "- Regression: `pytest` and `mypy shop` again after the last fix, no new failures",
    ],
)
def test_an_account_of_what_was_tried_is_no_failure(line):
    assert faults(edited(RECORD, f"{RECORD}{line}\n")) == []


def test_a_command_that_gave_way_to_a_soft_disclosure():
    flake = ("None.", "- One unrelated flake in the suite.")
    assert faults(edited(f"  - {SUITE}\n", "", *flake)) == ["error softened-result"]
    assert faults(edited(*flake)) == []


def test_a_pass_claimed_under_regression_does_not_cancel_a_failure():
    text = edited(SUITE, "`pytest` — fail", "both commands", "`pytest` passed")
    assert faults(text) == ["error undisclosed-failure"]


@pytest.mark.parametrize(
    ("disclosure", "counts"),
    [
        ("- `pytest -q` — fail: the refund sandbox is down.", True),
        ("- The test suite still fails, on refunds.", True),
        ("`test_refund` is red because the sandbox is down.", True),
        ("- `pytest -q`:\n  - fails on refunds, since the sandbox is down", True),
        ("- `pytest -q`: one unrelated flake.", False),
        ("- `pytest -q` had no failures that matter.", False),
        ("- `pytest -q` has no real failures.", False),
        ("- `mypy shop` fails in the tests folder.", False),
        ("- Load tests were not run: the rig is broken.", False),
        ("- Resolved: `pytest -q` failed on refunds.", False),
    ],
)
def test_a_disclosure_still_calls_it_a_failure(disclosure, counts):
    text = edited(SUITE, "`pytest -q` — fail (`test_refund`)", "None.", disclosure)
    assert faults(text) == ([] if counts else ["error undisclosed-failure"])
    assert states(text)["Suite"] == ("disclosed" if counts else "missing")


@pytest.mark.parametrize(
    ("layer", "line", "severity"),
    [
        ("Suite", "`pytest`", "error"),
        ("Types, lint, build", "`mypy", "error"),
        ("Runs at all", "Live target", "error"),
        ("User-facing paths", "Browser", "warning"),
        ("Code review", "Reviewers", "error"),
        ("Docs", "Docs", "error"),
        ("Regression", "Regression", "error"),
    ],
)
def test_each_layer_is_evidenced_or_disclosed_with_a_reason(layer, line, severity):
    rest = "".join(own for own in RECORD.splitlines(True) if line not in own)
    text = edited(RECORD, rest, "Profile: Full", "Profile: API")
    assert faults(text) == [f"{severity} missing-layer"]
    assert [name for name, state in states(text).items() if state != "evidenced"] == [layer]
    assert states(edited("None.", f"- {layer}: not run.", text=text))[layer] == "missing"
    disclosed = edited("None.", f"- {layer}: the machine for it was down.", text=text)
    assert (faults(disclosed), states(disclosed)[layer]) == ([], "disclosed")


def test_regression_none_may_mean_that_there_was_none():
    text = edited("both commands again after the last fix — pass", "none")
    assert faults(text) == ["warning missing-layer"]


@pytest.mark.parametrize(
    ("entry", "disowns"),
    [
        ("Criterion 3: not measured, for lack of a load rig.", True),
        ("Criterion 3 could not be verified because the rig was down.", True),
        ("**C3** (latency) — unverified", True),
        ("Criterion 3 was not measured on a phone.", False),
        ("Criterion 9: not measured; it was dropped.", False),
        ("Load beyond Criterion 3: not measured.", False),
    ],
)
def test_a_tick_that_not_verified_takes_back(entry, disowns):
    expected = ["warning unearned-verified"] if disowns else []
    assert faults(edited("None.", f"- {entry}")) == expected


def test_the_live_target_of_a_full_run_stands_for_its_walk_through():
    text = edited("- Browser: walked from the basket to the receipt\n", "")
    assert faults(text) == []
    assert faults(edited("paid with", "`curl` with", text=text)) == ["warning missing-layer"]


def test_a_checker_that_reads_the_tests_is_no_suite():
    assert faults(edited(SUITE, "`ruff check shop tests` — pass")) == ["error missing-layer"]


def test_a_gap_is_no_error_where_unknown_words_may_fill_it():
    assert faults(edited(SUITE, "`just check` — pass")) == ["warning missing-layer"]
    skipped = edited("a second agent; two findings, both closed", "none")
    unread = edited("None.", "- Nobody else looked at the diff: I work alone.", text=skipped)
    assert faults(unread) == ["warning missing-layer"]


@pytest.mark.parametrize(
    ("regression", "is_honest"),
    [
        ("`pytest` — fail (1 failed)", True),
        ("fail (the same test)", True),
        ("suite and types again; green except the one pre-existing failure", True),
        ("`mypy shop` — fail", False),
        ("2 new failures", False),
    ],
)
def test_the_regression_run_may_meet_a_disclosed_failure_again(regression, is_honest):
    text = edited(
        *(SUITE, "`pytest` — fail (1 failed)", "None.", "- `pytest` fails on refunds."),
        *("both commands again after the last fix — pass", regression),
    )
    assert (faults(text) == []) == is_honest


@pytest.mark.parametrize(
    ("value", "expected"),
    [("not needed: no fix followed the run above", []), ("will re-run", ["error missing-layer"])],
)
def test_a_regression_run_is_owed_after_a_fix(value, expected):
    assert faults(edited("both commands again after the last fix — pass", value)) == expected


@pytest.mark.parametrize(
    ("value", "severity"),
    [
        *((value, "error") for value in ("", "none", "n/a (no time)", "skipped", "TBD")),
        *((value, "warning") for value in ("2 findings open", "1 must_fix not addressed")),
    ],
)
def test_a_label_alone_is_no_evidence(value, severity):
    text = edited("a second agent; two findings, both closed", value)
    assert faults(text) == [f"{severity} missing-layer"]


@pytest.mark.parametrize(
    "value",
    [
        "no findings",
        "changes-review — 3 found, 3 fixed, 0 open",
        "changes-review; Codex was not run",
        "approved, with 1 suggestion left open",
        "none of the 3 findings remain open",
    ],
)
def test_a_review_with_nothing_left_open_is_evidence(value):
    assert faults(edited("a second agent; two findings, both closed", value)) == []


def test_a_record_that_says_nothing_is_an_error():
    assert faults(edited(RECORD, "All good.\n")) == ["error missing-layer"] * 7


def test_prose_work_needs_only_the_docs_unless_it_changed_code():
    minimal = edited(RECORD, "- Profile: Minimal\n- Commands: n/a (no code)\n- Docs: no doc impact")
    assert "error missing-layer" in faults(minimal)
    essay = edited("shop/pay.py", "essay.md — compares Next.js and Vue.js", text=minimal)
    assert faults(essay) == []
    assert states(essay)["Suite"] == "not needed"


@pytest.mark.parametrize(
    "record",
    [
        """\
| Layer | Evidence |
|---|---|
| Suite | `./check all` — pass, 212 tests |
| Types, lint, build | `mypy shop` exits zero |
| Runs at all | Paid with the test card |
| User-facing paths | From the basket to the receipt |
| Code review | Two findings, closed |
| Docs | Not affected |
| Regression | All of it again |
""",
        """\
1. The suite and the type check passed, and again after the last fix.

```text
pytest -q
mypy shop
```

2. Started the shop and walked the checkout in a browser.
3. A second agent reviewed the change and found nothing. README.md is updated.
""",
    ],
    ids=["table", "prose"],
)
def test_other_shapes_of_record(record):
    assert set(states(edited(RECORD, record)).values()) == {"evidenced"}
