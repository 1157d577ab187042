import json
import subprocess
import sys

import pytest
from earned import EARNED, PATH, PENDING, STARTED, edited


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (edited("Approved: Yes", "Approved: No", text=STARTED), "goal ░░░░░ 0/3 r0"),
        (edited("[x] Task 3", "[ ] Task 3", text=PENDING), "build ███░░ 2/3 r1"),
        (edited("- [x] Task 3: Receipt page\n", "", text=PENDING), "build █████ 2/2 r1"),
        (edited("PENDING", "IN PROGRESS", "Rounds: 0\n", "", text=STARTED), "build ░░░░░ 0/3"),
        (edited("PENDING", "COMPLETE", text=PENDING), "judge █████ 3/3 r1"),
        (EARNED, "verified █████ 3/3 r1"),
    ],
    ids=["draft", "building", "unlisted task", "odd header", "complete", "verified"],
)
def test_the_line_for_one_file(run, write, text, line):
    assert run("status", write(PATH, text)).stdout == f"Build: card-payments {line}\n"


def test_a_folder_is_a_table_and_the_usual_ones_are_the_default(run, write, snapshot):
    write(PATH, EARNED)
    write("docs/builds/2027-01-03-refunds.md", STARTED)
    write("docs/builds/README.md", "# Builds\n\nOne file for each run.\n")
    assert run("status", "docs/builds").stdout == run("status").stdout == snapshot


def test_json_names_what_could_not_be_read(run, write):
    result = run(
        "status", write("specs/2027-01-02-pay/spec.md", PENDING), "gone.md", "--format", "json"
    )
    data = json.loads(result.stdout)
    assert result.exit_code == 2 and "gone.md" in result.stderr
    assert [entry["line"] for entry in data["runs"]] == ["Build: pay build █████ 3/3 r1"]
    assert [failure["path"] for failure in data["failures"]] == ["gone.md"]


def test_any_brief_with_tasks_has_a_line(run):
    draft = "# Pay\n\n## Criteria\n\n- `pytest` exits 0.\n\n## Tasks\n\n- [x] Form\n- [ ] Charge\n"
    assert run("status", "-", stdin=draft).stdout == "Build: pay build ██░░░ 1/2\n"


def test_no_brief_is_said_so(run):
    result = run("status")
    assert (result.exit_code, result.stdout) == (0, "") and "No brief" in result.stderr


def test_status_imports_none_of_the_slow_parts(write):
    command = [sys.executable, "-X", "importtime", "-m", "briefc", "status", write(PATH, EARNED)]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    for name in ("sqlite3", "subprocess", "pydantic", "briefc.checks", "buildout.gates"):
        assert name not in imported
