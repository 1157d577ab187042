"""`--format github`, `--format sarif` and the Action's script."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from briefc.findings import Failure, Finding, Report
from briefc.reporters import github, sarif

ROOT = Path(__file__).parent.parent
SOUND = (ROOT / "examples/docs/builds/2027-01-02-offline-search.md").read_text()
WEAK = SOUND.replace("(oracle) ", "").replace("**Oracle:**", "**Note:**")
FINDING = Finding(
    "a.md", 3, 5, 3, 9, "score", "error", "1", "Bad.", "Mend.", (), (), "f", False, None
)


def sarif_run(*findings, failures=()):
    return json.loads(sarif.render(Report(findings=findings, failures=failures)))["runs"][0]


def test_annotations_come_worst_first_with_a_total(snapshot):
    findings = (
        FINDING._replace(severity="info", help=""),
        FINDING._replace(severity="warning", end_line=4),
        FINDING,
    )
    report = Report(findings=findings, failures=(Failure("b.md", "is empty"),))
    assert github.render(report) == snapshot


def test_a_briefs_text_cannot_become_a_workflow_command():
    hostile = FINDING._replace(path="a,b:%.md", message="100%\r\n::stop-commands::x ##[error]\x1b")
    annotation, _ = github.render(Report(findings=(hostile,))).splitlines()
    assert annotation.startswith("::error file=a%2Cb%3A%25.md,line=3,")
    assert annotation.endswith("::100%25%0D%0A::stop-commands::x ## [error]\\x1b%0AMend.")


def test_paths_start_at_the_repositorys_root(run, write, git, monkeypatch):
    write("my app/docs/builds/é.md", WEAK)
    monkeypatch.chdir("my app")
    annotated = run("lint", "--format", "github")
    assert annotated.exit_code == 1
    assert "::error file=my app/docs/builds/é.md," in annotated.stdout
    result = json.loads(run("lint", "--format", "sarif").stdout)["runs"][0]["results"][0]
    place = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert place == {"uri": "my%20app/docs/builds/%C3%A9.md"}


def test_sarif_results(snapshot):
    own_rule = FINDING._replace(rule="team-rule", severity="info", message="Has {0}.", help="")
    report = sarif_run(FINDING, own_rule, failures=(Failure("b.md", "is empty"),))
    rules = report["tool"]["driver"]["rules"]
    for result in report["results"]:
        assert rules[result.pop("ruleIndex")]["id"] == result["ruleId"]
    for rule in rules:
        assert all(rule[part]["text"] for part in ("shortDescription", "fullDescription", "help"))
    assert {key: it for key, it in report.items() if key != "tool"} == snapshot


def test_fingerprints_differ_between_findings_and_survive_moving(run, write):
    def fingerprints():
        results = json.loads(run("lint", "--format", "sarif").stdout)["runs"][0]["results"]
        return [result["partialFingerprints"]["briefc/v1"] for result in results]

    write("docs/builds/a.md", WEAK)
    write("docs/builds/b.md", WEAK)
    before = fingerprints()
    assert len(set(before)) == len(before) >= 2
    write("docs/builds/a.md", WEAK.replace("## Summary\n", "## Summary\n\n\n"))
    assert fingerprints() == before
    twins = sarif_run(FINDING, FINDING)["results"]
    assert twins[0]["partialFingerprints"] != twins[1]["partialFingerprints"]


def action(folder=".", **variables):
    script = ["bash", ROOT / "action/lint-changed.sh"]
    environment = os.environ | variables
    return subprocess.run(script, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def base(git, write):
    """A pull request's branch is checked out; its base already has weak briefs."""
    write("docs/builds/old.md", WEAK)
    write("docs/builds/untouched.md", WEAK)
    write("docs/builds/deleted.md", "# Gone\n")
    git.commit()
    git("switch", "--quiet", "--create", "change")
    return git("rev-parse", "HEAD").stdout.strip()


def test_the_action_passes_old_faults_and_files_that_are_no_brief(git, write, base):
    write("docs/builds/old.md", WEAK.replace("[ ] Task 4", "[x] Task 4"))
    write("docs/builds/README.md", "# Builds\n")
    write("docs/builds/shot.png", b"\x89PNG\0")
    git("rm", "docs/builds/deleted.md")
    git.commit()
    done = action(EVENT_BASE=base)
    assert done.returncode == 0, done.stderr
    assert "::warning file=docs/builds/old.md" in done.stdout and "untouched" not in done.stdout
    assert action(EVENT_BASE=base, FAIL_ON="warning").returncode == 1


def test_the_action_fails_on_a_new_error_in_a_shallow_checkout(git, write, base, project):
    write("-my app/docs/builds/new.md", WEAK)
    git.commit()
    git.commit()
    git("clone", "--depth=1", project.as_uri(), "../checkout")
    for given in ({"EVENT_BASE": base}, {"BASE": "origin/main"}):
        done = action("../checkout", SARIF_FILE="out.sarif", **given)
        assert done.returncode == 1, done.stderr
        assert "::error file=-my app/docs/builds/new.md" in done.stdout
    assert json.loads(Path("../checkout/out.sarif").read_text())["runs"][0]["results"]


def test_the_action_ignores_what_the_base_branch_gained_meanwhile(git, write, base):
    git.commit()
    git("switch", "--quiet", "main")
    write("docs/builds/theirs.md", WEAK)
    git.commit()
    git("merge", "--no-ff", "--message", "Merge", "change")
    merge = {"GITHUB_REF": "refs/pull/1/merge", "GITHUB_SHA": git("rev-parse", "@").stdout.strip()}
    done = action(EVENT_BASE=base, **merge)
    assert (done.returncode, done.stdout) == (0, "No brief was checked.\n")


def test_the_action_takes_a_first_commit_as_all_new(base):
    assert action(EVENT_BASE="0" * 40).returncode == 1


def test_the_action_never_passes_on_an_unknown_base(base):
    assert action(BASE="no-such-branch").returncode > 1
