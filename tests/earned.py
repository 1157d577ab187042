"""A Buildout that has earned VERIFIED, and ways to spoil it."""

from briefc import formats
from briefc.text import Source

PATH = "docs/builds/2027-01-02-card-payments.md"
ORACLE = "Paying with the test card in a browser shows an order number."
CHARGE = "The sandbox dashboard lists exactly one charge for that order."
SPEED = "`GET /checkout` answers in under 200 ms at the 95th percentile of 100 requests."
VERDICT = "- Round 1: closed Tasks 1 to 3. Judge: 3/3 pass."
SUITE = "`pytest` — pass (212 passed)"
RECORD = f"""\
- Profile: Full
- Live target: the shop at `http://localhost:8000`, paid with the test card
- Commands:
  - {SUITE}
  - `mypy shop` — pass
- Browser: walked from the basket to the receipt
- Reviewers: a second agent; two findings, both closed
- Docs: README.md
- Regression: both commands again after the last fix — pass
"""
EARNED = f"""\
# Card payments Buildout

Created: 2027-01-02
Status: VERIFIED
Approved: Yes
Rounds: 1
Worktree: No
Type: Build

## Summary

**Goal:** A shopper can pay by card.

**Oracle:** A test card buys something.

**Misfire:** The page could show a number without charging; Criterion 2 catches that.

## Acceptance Criteria

- [x] Criterion 1: (oracle) {ORACLE}
- [x] Criterion 2: {CHARGE}
- [x] Criterion 3: {SPEED}

## Progress Tracking

- [x] Task 1: Payment form
- [x] Task 2: Charge the card
- [x] Task 3: Receipt page

## Implementation Tasks

### Task 1: Payment form

**Objective:** Collect the card details at checkout.

### Task 2: Charge the card

**Objective:** Send the charge to the sandbox.

### Task 3: Receipt page

**Objective:** Show the order number.

## Round Log

{VERDICT}

## Changed Files

- shop/pay.py

## Not Verified

None.

## Verification Record

{RECORD}"""


def edited(*replacements, text=EARNED):
    """`text` with each old string, which has to be there, replaced by the one after it."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


PENDING = edited("VERIFIED", "PENDING", text=EARNED.split("\n## Not Verified")[0])
STARTED = edited("[x]", "[ ]", "Rounds: 1", "Rounds: 0", VERDICT, "_No rounds yet._", text=PENDING)


def parse(text):
    return formats.read([Source(PATH, text)], named=True)


def problems(text):
    parsed = parse(text)
    return list(parsed.gates(parsed))


def faults(text):
    """The lifecycle findings, as "severity rule", without those about Pilot's grammar."""
    return sorted(f"{p.severity} {p.rule}" for p in problems(text) if p.rule != "pilot-grammar")
