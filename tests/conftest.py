import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from briefc.cli import cli

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Each test runs in an empty project folder, with a home and a cache of its own."""
    folder = tmp_path / "project"
    folder.mkdir()
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(folder)
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "GITHUB_"))]:
        monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return folder


@pytest.fixture
def run():
    """Run a briefc command in this process."""

    def invoke(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(cli, words, input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture
def write():
    """Write a file exactly as given, and return its path."""

    def write_file(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


class Git:
    def __call__(self, *arguments, check=True):
        command = ["git", *map(str, arguments)]
        return subprocess.run(command, check=check, capture_output=True, text=True)

    def commit(self):
        self("add", "--all")
        self("commit", "--quiet", "--allow-empty", "--message", "Save")


@pytest.fixture
def git(project):
    """The project folder as a git repository: `git("mv", a, b)`, `git.commit()`."""
    repository = Git()
    repository("init", "--quiet", "--initial-branch", "main")
    repository("config", "user.name", "Test")
    repository("config", "user.email", "test@example.com")
    return repository
