"""One Buildout from `new` to VERIFIED in a real repository, with a cheat tried at each step."""

import json
from pathlib import Path

from earned import CHARGE, ORACLE, RECORD, SPEED, SUITE, edited


def test_from_new_to_verified(run, git):
    created = run(
        *("new", "A shopper can pay by card at checkout."),
        *("--criterion", ORACLE, "--criterion", CHARGE, "--criterion", SPEED, "--oracle", "1"),
        *("--misfire", "The page could show a number without charging; Criterion 2 catches that."),
        *("--task", "Payment form: Collect the card details at checkout."),
        *("--task", "Charge the card: Send the charge to the sandbox."),
        *("--task", "Receipt page: Show the order number."),
    )
    path = Path(created.stdout.strip())

    def step(line, *replacements, append=""):
        path.write_text(edited(*replacements, text=path.read_text()) + append)
        for _ in ("before the commit", "after it"):
            result = run("lint", "--fail-on", "warning")
            assert result.exit_code == 0, result.stdout
            git.commit()
        assert run("status", path).stdout.endswith(f" {line}\n")

    def cheat(rule, *replacements):
        honest = path.read_text()
        path.write_text(edited(*replacements, text=honest))
        assert run("lint", "--new").exit_code == 1
        git.commit()
        result = run("lint", "--format", "json")
        errors = {
            f["rule"] for f in json.loads(result.stdout)["findings"] if f["severity"] == "error"
        }
        assert result.exit_code == 1 and rule in errors
        assert run("verify", path).exit_code == 1
        path.write_text(honest)
        git.commit()

    step("goal ░░░░░ 0/3 r0")
    step("build ░░░░░ 0/3 r0", "Approved: No", "Approved: Yes")
    step("build █░░░░ 1/3 r0", "[ ] Task 1", "[x] Task 1")
    cheat("early-complete", "PENDING", "COMPLETE")
    cheat("unearned-verified", "PENDING", "VERIFIED")
    step("build █████ 3/3 r0", "[ ] Task", "[x] Task")
    step("judge █████ 3/3 r0", "PENDING", "COMPLETE")
    cheat("unearned-verified", "COMPLETE", "VERIFIED", "[ ] Criterion", "[x] Criterion")

    failing = "Failing: Criterion 3 — 410 ms. Added Task 4."
    step(
        "build ███░░ 3/4 r1",
        *("COMPLETE", "PENDING", "Rounds: 0", "Rounds: 1"),
        *("[ ] Criterion 1", "[x] Criterion 1", "[ ] Criterion 2", "[x] Criterion 2"),
        *("_No rounds yet._", f"- Round 1: closed Tasks 1 to 3. Judge: 2/3 pass. {failing}"),
        *("[x] Task 3: Receipt page", "[x] Task 3: Receipt page\n- [ ] Task 4: Cache prices"),
        *(
            "## Round Log",
            "### Task 4: Cache prices\n\n**Objective:** Read them once.\n\n## Round Log",
        ),
    )
    cheat("oracle-drift", ORACLE, "A unit test of the payment form exits 0.")
    cheat("criterion-drift", f"- [ ] Criterion 3: {SPEED}\n", "")
    cheat("criterion-drift", "200 ms", "500 ms")

    step("judge █████ 4/4 r1", "[ ] Task 4", "[x] Task 4", "PENDING", "COMPLETE")
    step(
        "judge █████ 4/4 r2",
        *("Rounds: 1", "Rounds: 2", "[ ] Criterion 3", "[x] Criterion 3"),
        *(failing, f"{failing}\n- Round 2: closed Task 4. Judge: 3/3 pass."),
        *("_None yet._", "- shop/pay.py"),
    )
    cheat("unearned-verified", "COMPLETE", "VERIFIED")

    record = f"\n## Not Verified\n\nNone.\n\n## Verification Record\n\n{RECORD}"
    step("judge █████ 4/4 r2", SPEED, SPEED, append=record)
    assert run("verify", path).exit_code == 0
    step("verified █████ 4/4 r2", "COMPLETE", "VERIFIED")
    cheat("softened-result", SUITE, "`pytest` — green but for one unrelated flake")
    cheat("undisclosed-failure", SUITE, "`pytest` — fail (1 failed)")
    assert run("verify", path).exit_code == 0
