import json
import os
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefc.hosts.install import generated
from briefc.hosts.install.json_text import appended, removed

SETTINGS = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
SKILLS = {"claude": ".claude/skills/briefc/SKILL.md", "codex": ".agents/skills/briefc/SKILL.md"}
OWN = """\
{
    "permissions": {"allow": ["Bash(npm test)", "Read(é/**)"]},
    "hooks": {
        "Stop": [
            {"hooks": [{"type": "command", "command": "notify \\"done\\" ]}"}]}
        ]
    },
    "cleanupPeriodDays": 1.50
}
"""
each_agent = pytest.mark.parametrize("host", SETTINGS)


def tree(folder="."):
    paths = sorted(path for path in Path(folder).rglob("*") if ".git" not in path.parts)
    return {path.as_posix(): path.read_bytes() if path.is_file() else None for path in paths}


def settings(host="claude"):
    return json.loads(Path(SETTINGS[host]).read_bytes())


def commands(host, event):
    return [hook["command"] for group in settings(host)["hooks"][event] for hook in group["hooks"]]


@each_agent
def test_what_is_installed(run, host, snapshot):
    result = run("install", host)
    assert result.exit_code == 0
    assert result.stdout == snapshot
    for path, content in tree().items():
        if content:
            assert content.decode() == snapshot(name=path)


@each_agent
def test_the_skill_fits_both_hosts_limits_and_expands_nothing(run, host):
    run("install", host)
    skill = Path(SKILLS[host]).read_bytes()
    assert len(skill) < 8000
    assert b"$" not in skill and b"!`" not in skill


def test_codex_is_told_to_approve_the_hooks(run, write):
    write(".codex/config.toml", "[features]\nhooks = false\n[hooks]\n")
    told = run("install", "codex").stderr
    assert "approve both hooks in `/hooks`" in told
    assert "Remove `hooks = false`" in told and "hooks in both" in told
    agent = tomllib.loads(Path(".codex/agents/briefc-build-review.toml").read_text())
    assert set(agent) == {"name", "description", "developer_instructions"}


@pytest.mark.parametrize("host", [*SETTINGS, "pre-commit"])
def test_twice_is_once_and_uninstall_leaves_nothing(run, host):
    assert run("install", host).exit_code == 0
    once = tree()
    assert "Already installed" in run("install", host).stderr
    assert tree() == once
    assert run("uninstall", host).exit_code == 0
    assert tree() == {}
    assert "Nothing to remove" in run("uninstall", host).stderr


def test_uninstall_with_no_host_covers_all(run):
    for host in (*SETTINGS, "pre-commit"):
        run("install", host)
    run("uninstall")
    assert tree() == {}


@each_agent
@pytest.mark.parametrize(
    "own",
    [
        OWN,
        OWN.replace("    ", "\t"),
        "\ufeff" + OWN.replace("\n", "\r\n").rstrip(),
        json.dumps(json.loads(OWN), separators=(",", ":")),
        '{"model": "opus", "hooks": {}}',
        '{"hooks": {"Stop": [ ], "PostToolUse": []}}',
        '{"hooks": {"Stop": [7, {"hooks": null}], "Other": 1}}',
        '{"hooks": {}, "hooks": {"Stop": [{}]}}',
        "{}\n",
        "",
    ],
)
def test_the_users_settings_are_kept_and_come_back_exactly(run, write, host, own):
    path = write(SETTINGS[host], own)
    assert run("install", host).exit_code == 0
    before, after = json.loads(own.encode() or "{}"), settings(host)
    assert list(after)[: len(before)] == list(before)
    assert all(after[key] == before[key] for key in before.keys() - {"hooks"})
    assert after["hooks"]["Stop"][:-1] == before.get("hooks", {}).get("Stop", [])
    assert after["hooks"]["Stop"][-1]["hooks"][0]["command"] == "briefc hook stop"
    if "\r\n" in own:
        assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    run("uninstall", host)
    assert path.read_bytes().decode() == own


def test_additions_follow_the_files_indentation(run, write, snapshot):
    path = write(SETTINGS["claude"], OWN)
    run("install", "claude")
    assert path.read_text() == snapshot


def test_what_the_user_adds_later_survives_uninstall(run, write):
    run("install", "claude")
    changed = settings() | {"model": "opus"}
    mine = {"type": "command", "command": "briefc hook stop && say done"}
    changed["hooks"]["Stop"][0]["hooks"].append(mine)
    write(SETTINGS["claude"], json.dumps(changed))
    run("uninstall", "claude")
    assert settings() == {"hooks": {"Stop": [{"hooks": [mine]}]}, "model": "opus"}


def test_a_hook_that_the_user_wrapped_is_not_added_again(run, write):
    wrapped = {"hooks": {"Stop": [{"hooks": [{"command": "uv run briefc hook stop"}]}]}}
    write(SETTINGS["codex"], json.dumps(wrapped))
    run("install", "codex")
    assert commands("codex", "Stop") == ["uv run briefc hook stop"]
    assert commands("codex", "PostToolUse") == ["briefc hook edit"]


@pytest.mark.parametrize(
    "place", [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"]
)
def test_a_status_line_is_never_displaced(run, write, place):
    mine = {"type": "command", "command": "my-line"}
    path = write(os.path.expanduser(place), json.dumps({"statusLine": mine}))
    run("install", "claude")
    assert settings().get("statusLine", mine) == mine
    run("uninstall", "claude")
    assert json.loads(path.read_text()) == {"statusLine": mine}


@each_agent
@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.parametrize(
    "broken",
    [
        '{"a": 1,}',
        "// mine\n{}",
        "[]",
        '{"a": NaN}',
        '{"hooks": []}',
        '{"hooks": {"Stop": {}}}',
        "\xa0",
        "[" * 5000,
        "{}".encode("utf-16"),
    ],
    ids=lambda broken: ascii(broken[:24]),
)
def test_settings_that_do_not_parse_are_left_untouched(run, write, host, command, broken):
    write(SETTINGS[host], broken)
    before = tree()
    result = run(command, host)
    assert result.exit_code == 2
    assert SETTINGS[host] in result.stderr
    assert tree() == before


def test_a_dry_run_shows_the_change_and_makes_none(run, write):
    write(SETTINGS["claude"], OWN)
    before = tree("..")
    shown = run("install", "claude", "--dry-run").stdout
    assert f"+++ {SKILLS['claude']}" in shown and '"briefc hook stop"' in shown
    assert tree("..") == before
    run("install", "claude")
    installed = tree()
    assert f"--- {SKILLS['claude']}" in run("uninstall", "--dry-run").stdout
    assert tree() == installed


@pytest.mark.parametrize("host", [*SETTINGS, "pre-commit"])
def test_install_fails_when_briefc_is_not_on_path(run, monkeypatch, project, host):
    monkeypatch.setenv("PATH", str(project))
    result = run("install", host)
    assert (result.exit_code, tree()) == (2, {})
    assert "not on PATH" in result.stderr


def test_an_edited_skill_is_neither_overwritten_nor_removed(run, write):
    run("install", "claude")
    edited = Path(SKILLS["claude"]).read_text().replace("three passes", "two passes")
    skill = write(SKILLS["claude"], edited)
    for command in ("install", "uninstall"):
        assert "left as it is" in run(command, "claude").stderr
        assert skill.read_text() == edited


def test_an_older_skill_is_updated_whatever_its_line_ends(run, write, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(generated, "fill", lambda *_: "An older text.\n")
        run("install", "codex")
    skill = Path(SKILLS["codex"])
    write(skill, skill.read_text().replace("\n", "\r\n"))
    run("install", "codex")
    assert "## To resume" in skill.read_text()


def test_linked_settings_stay_linked(run, write):
    shared = write("dotfiles/claude.json", OWN)
    Path(".claude").mkdir()
    Path(SETTINGS["claude"]).symlink_to(shared.resolve())
    run("install", "claude")
    assert "briefc hook stop" in shared.read_text()


def test_a_subfolder_installs_at_the_projects_root(run, git, project, monkeypatch):
    Path("web").mkdir()
    monkeypatch.chdir("web")
    run("install", "claude")
    assert (project / SETTINGS["claude"]).is_file()
    run("uninstall")
    assert list(tree(project)) == [(project / "web").as_posix()]


@each_agent
def test_user_installs_go_to_the_home_folder(run, host):
    run("install", host, "--user")
    assert (Path.home() / SETTINGS[host]).is_file() and (Path.home() / SKILLS[host]).is_file()
    assert tree() == {}
    run("uninstall", "--user")
    assert tree(Path.home()) == {}


def test_a_chosen_config_folder_is_used_and_outlives_uninstall(run, monkeypatch, tmp_path):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    run("install", "codex", "--user")
    assert (tmp_path / "codex/hooks.json").is_file()
    run("uninstall", "codex", "--user")
    assert (tmp_path / "codex").is_dir() and not any(tree(tmp_path / "codex").values())


values = st.recursive(
    st.none() | st.integers() | st.text('"\\{}[],: a\n\ufeff', max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('a",}'), inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(values, min_size=1, max_size=3), values, st.sampled_from([None, 0, 3, "\t"]))
def test_removing_undoes_appending(items, value, indent):
    text = json.dumps({"a": items}, indent=indent, ensure_ascii=False)
    longer = appended(text, ["a"], value)
    assert json.loads(longer) == {"a": [*items, value]}
    assert removed(longer, ["a", len(items)]) == text
    assert json.loads(removed(longer, ["a", 0])) == {"a": [*items[1:], value]}
