import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from earned import CHARGE, EARNED, PATH, STARTED, SUITE, VERDICT, edited, parse

from briefc.runs.verification import unearned, verify

MYPY = "`mypy shop` — pass"


def with_commands(suite, types="`true # types` — pass"):
    return edited(SUITE, suite, MYPY, types)


def test_an_earned_run(run, write, snapshot):
    result = run("verify", write(PATH, EARNED))
    assert (result.exit_code, result.stdout) == (0, snapshot)


def test_an_unearned_run_with_changes_noted_and_not(run, write, git, snapshot):
    write(PATH, STARTED)
    git.commit()
    text = edited(
        *("200 ms", "900 ms", CHARGE, "A charge is listed.", "[x] Criterion 2", "[ ] Criterion 2"),
        *(VERDICT, f"{VERDICT}\n- Criterion 3 relaxed by the user.", "- Docs: README.md\n", ""),
        *(MYPY, "`mypy shop` — fail", "None.", "- `mypy shop` fails: the SDK has no stubs."),
    )
    result = run("verify", write(PATH, text))
    assert (result.exit_code, result.stdout) == (1, snapshot)
    data = json.loads(run("verify", PATH, "--format", "json").stdout)
    assert data["earned"] is False and len(data["layers"]) == 9
    assert [(row["id"], row["noted"]) for row in data["changes"]] == [("2", False), ("3", True)]
    assert unearned(parse(text), parse(STARTED).brief) == data["reasons"]


def test_the_answer_does_not_wait_for_the_status(write):
    assert verify(write(PATH, edited("VERIFIED", "COMPLETE"))).earned


@pytest.mark.parametrize("content", ["", "- `pytest` exits 0.\n"])
def test_what_is_no_buildout_is_an_error(run, write, content):
    result = run("verify", write("notes.md", content))
    assert result.exit_code == 2 and "notes.md" in result.stderr


def test_control_characters_do_not_reach_the_terminal(run, write):
    result = run("verify", write(PATH, with_commands("`echo test \x1b[2J` — pass")), "--run")
    assert "\x1b" not in result.stderr + run("verify", PATH).stdout


@pytest.mark.parametrize(("options", "code"), [((), 0), (("--yes",), 0), (("--run",), 2)])
def test_nothing_runs_unless_asked_for_and_agreed_to(run, write, options, code):
    write(PATH, with_commands("`touch test-ran` — pass"))
    assert run("verify", PATH, *options, stdin="y\n").exit_code == code
    assert not Path("test-ran").exists()


@pytest.mark.parametrize(("answer", "code"), [(b"y\n", 0), (b"\n", 2)])
def test_on_a_terminal_it_lists_the_commands_and_asks(write, answer, code):
    write(PATH, with_commands("`touch test-ran` — pass"))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "briefc", "verify", PATH, "--run"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert done.stderr.index("touch test-ran") < done.stderr.index("Run them?")
    assert (done.returncode, Path("test-ran").exists()) == (code, code == 0)


def test_commands_run_from_the_repository_root(run, write, git, project, monkeypatch):
    write(f"apps/shop/{PATH}", with_commands("`touch test-ran` — pass"))
    monkeypatch.chdir("apps/shop")
    assert run("verify", PATH, "--run", "--yes").exit_code == 0
    assert (project / "test-ran").exists()


def test_a_recorded_pass_that_now_fails_or_hangs(run, write):
    write(PATH, with_commands("`echo test broke; exit 3` — pass", "`sleep 60 # types` — pass"))
    result = run("verify", PATH, "--run", "--yes", "--timeout", "1")
    assert result.exit_code == 1
    assert "now exits 3." in result.stdout and "| test broke" in result.stdout
    assert "runs past the limit of 1 s." in result.stdout


def test_a_disclosed_failure_may_still_fail(run, write):
    text = edited(
        "None.", "- `false # test` fails: no key.", text=with_commands("`false # test` — fail")
    )
    result = run("verify", write(PATH, text), "--run", "--yes", "--format", "json")
    assert result.exit_code == 0
    assert [row["result"] for row in json.loads(result.stdout)["reruns"]] == ["fail", "pass"]
