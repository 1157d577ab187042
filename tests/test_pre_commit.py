import re
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
CONFIG = ".pre-commit-config.yaml"
SOUND = (ROOT / "examples/docs/builds/2027-01-02-offline-search.md").read_text()
WEAK = SOUND.replace("(oracle) ", "").replace("**Oracle:**", "**Note:**")
OWN = """\
# Our hooks.
repos:
  # Formatting
  - repo: local
    hooks:
      - id: tidy  # keep first
        name: tidy
        entry: "true"
        language: system
        exclude: |
          ^vendor/

# Settings for the service.
ci:
  autofix_prs: false
"""


def hooks():
    repos = yaml.safe_load(Path(CONFIG).read_bytes())["repos"]
    return [hook for repo in repos for hook in repo["hooks"]]


def test_the_hook_goes_after_the_users_own(run, write, snapshot):
    config = write(CONFIG, OWN)
    assert "pre-commit install" in run("install", "pre-commit").stderr
    assert config.read_text() == snapshot


@pytest.mark.parametrize(
    "own",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n"),
        "repos:\n-   repo: meta\n    hooks:\n    -   id: identity",
        "---\nrepos:\n  -\n    repo: meta\n    hooks: [{id: identity}] # é\n...\n",
        "x: &h [{id: identity}]\nrepos:\n- repo: meta\n  hooks: *h\nfail_fast: true\n",
        "repos: [{repo: meta, hooks: [{id: identity}]},]\n",
        "repos: []\n",
        "repos: []  # none yet\nfail_fast: true\n",
        "repos:\n# - repo: meta\n",
        "fail_fast: true\n",
        "# Nothing yet.\n",
        "",
    ],
)
def test_any_layout_is_kept_and_comes_back_exactly(run, write, own):
    config = write(CONFIG, own)
    assert run("install", "pre-commit").exit_code == 0
    assert hooks()[-1]["id"] == "briefc"
    assert all(comment in config.read_text() for comment in re.findall(r"#[^\r\n]*", own))
    assert run("uninstall", "pre-commit").exit_code == 0
    assert config.read_bytes().decode() == own


def test_a_hook_added_beside_ours_survives_uninstall(run, write):
    run("install", "pre-commit")
    write(CONFIG, Path(CONFIG).read_text() + "      - id: mine\n")
    run("uninstall", "pre-commit")
    assert hooks() == [{"id": "mine"}]


def test_a_hook_from_a_repository_is_left_alone(run, write):
    own = "repos:\n- repo: ../briefc\n  rev: v1\n  hooks:\n  - id: briefc\n"
    config = write(CONFIG, own)
    for command in ("install", "uninstall"):
        assert "left as it is" in run(command, "pre-commit").stderr
        assert config.read_text() == own


@pytest.mark.parametrize(
    "broken", ["repos: [", "- a list", "repos: 3", "a: \x01", "{fail_fast: true}", "a\n---\nb"]
)
def test_what_cannot_be_edited_is_left_untouched(run, write, broken):
    config = write(CONFIG, broken)
    result = run("install", "pre-commit")
    assert (result.exit_code, config.read_text()) == (2, broken)
    assert CONFIG in result.stderr


def test_the_manifest_and_the_installed_hook_agree(run):
    manifest = ROOT / ".pre-commit-hooks.yaml"
    subprocess.run(["pre-commit", "validate-manifest", manifest], check=True)
    run("install", "pre-commit")
    (published,) = yaml.safe_load(manifest.read_text())
    del published["description"]
    assert hooks() == [published | {"language": "system"}]


def test_real_commits_are_refused_only_for_new_errors(run, write, git):
    def commit():
        git("add", "--all")
        return git("commit", "--message", "Save", check=False)

    old = write("docs/builds/old.md", WEAK)
    git.commit()
    run("install", "pre-commit")
    subprocess.run(["pre-commit", "install"], check=True, capture_output=True)
    write("docs/builds/README.md", "# Builds\n\nOne file for each run.\n")
    write("docs/elsewhere.md", WEAK)
    write(old, WEAK.replace("[ ] Task 4", "[x] Task 4"))
    assert commit().returncode == 0

    nested = write("apps/café web/docs/builds/new.md", WEAK)
    refused = commit()
    assert refused.returncode == 1
    assert "missing-oracle" in refused.stderr
    write(nested, SOUND)
    assert commit().returncode == 0
