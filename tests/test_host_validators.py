"""Everything that briefc writes for a host, before that host's own validators."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def passes(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("host", "skills"), [("claude", ".claude"), ("codex", ".agents")])
def test_generated_files_are_valid_in_strict_mode(run, git, monkeypatch, host, skills):
    monkeypatch.setenv("DO_NOT_TRACK", "1")
    run("install", host)
    brief = ROOT / "examples/docs/builds/2027-01-02-offline-search.md"
    run("export", brief, "--to", f"{host}-skill", "-o", f"{skills}/skills")
    passes("agnix", "--strict", ".")
    passes("skillsaw", "lint", "--strict", "--no-custom-rules", "--no-plugins", ".")
    for name in ("briefc", "offline-search"):
        passes("agentskills", "validate", f"{skills}/skills/{name}")


def test_the_action_fits_githubs_schema():
    passes("check-jsonschema", "--builtin-schema", "vendor.github-actions", ROOT / "action.yml")
