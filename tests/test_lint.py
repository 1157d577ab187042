"""`briefc lint`: which files it checks, what it prints, and how it exits."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import briefc
from briefc.formats.parser import MAX_NESTING
from briefc.sources import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES

EXAMPLES = Path(__file__).parents[1] / "examples"
SOUND = "## Criteria\n- (oracle) `make a` exits 0.\n- `make b` exits 0.\n- `make c` exits 0.\n"
WEAK = SOUND.replace("(oracle) ", "")


def test_terminal_report(run, write, snapshot):
    write("draft.md", (EXAMPLES / "weak-draft.md").read_bytes())
    result = run("lint", "draft.md")
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout == snapshot


@pytest.mark.parametrize("name", ["repaired-draft.md", "essay-list.md", "docs"])
def test_sound_examples_are_clean(name):
    report = briefc.lint(EXAMPLES / name)
    assert report.files and report.findings == ()


def test_json_keeps_both_rules_of_one_cause_and_text_shows_one(run):
    line = "- (oracle) The onboarding is intuitive.\n"
    data = json.loads(run("lint", "--format", "json", "-", stdin=line).stdout)
    assert data["files"] == [{"path": "-", "format": "draft", "criteria": 1, "tasks": 0}]
    found = {finding["rule"]: finding for finding in data["findings"]}
    feel = found["feel-based"]
    assert line[feel["column"] - 1 : feel["end_column"] - 1] == "intuitive"
    assert (feel["criterion"], found["missing-evidence"]["criterion"]) == ("1", "1")
    assert "newcomer" in feel["help"] or "first-time" in feel["help"]
    assert "[feel-based, missing-evidence]" in run("lint", "-", stdin=line).stdout


@pytest.mark.parametrize(
    ("line", "rule", "advice"),
    [
        ("Search is fast.", "feel-based", "threshold"),
        ("Errors are handled gracefully.", "feel-based", "failure"),
        ("Reviewers rate the guide 4 out of 5.", "score", "blind comparison"),
        ("The port is mostly complete.", "score", "how much"),
        ("Documentation updated.", "missing-evidence", "Name the file"),
    ],
)
def test_help_fits_what_was_found(line, rule, advice):
    (finding,) = [f for f in briefc.lint_text(f"- {line}").findings if f.rule == rule]
    assert advice in finding.help


def test_wording_only_warns_once_a_round_is_judged():
    text = "Type: Build\nRounds: {}\n## Criteria\n- [ ] Criterion 1: The design is beautiful.\n"
    levels = [
        finding.severity
        for rounds in (0, 1)
        for finding in briefc.lint_text(text.format(rounds)).findings
        if finding.rule == "feel-based"
    ]
    assert levels == ["error", "warning"]


def test_other_languages_get_structure_and_one_notice():
    report = briefc.lint_text("- 页面很好看。\n- 搜索很快。\n- 文档已更新。\n")
    assert sorted(f.rule for f in report.findings) == ["missing-oracle", "wording-not-judged"]


def test_fail_on(run, write):
    write("a.md", SOUND + "- `make c` exits 0.\n")
    assert run("lint", "a.md").exit_code == 0
    assert run("lint", "a.md", "--fail-on", "warning").exit_code == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0", "binary"),
        (b"- a\0b", "binary"),
        ("- one\n- café".encode("cp1252"), "byte 0xE9 on line 2"),
        (SOUND.encode("utf-16"), "UTF-16"),
        (b"# Notes\n\nSome thoughts.\n", "is no brief"),
        (b"- a\n" * (MAX_BYTES // 4 + 1), "larger than the limit"),
        (b"a\n" * (MAX_LINES + 1), "more than the limit"),
        (b"- " + b"a" * MAX_LINE_LENGTH, "line 1 is longer than the limit"),
        (b"> " * 5000 + b"a", "deeper than the limit"),
        (b"- " * (MAX_NESTING + 1) + b"a", "deeper than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_the_rest_is_checked(content, cause, run, write):
    if content is not None:
        write("bad.md", content)
    result = run("lint", "bad.md", write("weak.md", WEAK))
    assert result.exit_code == 2
    assert result.stderr.startswith("error: bad.md: ") and cause in result.stderr
    assert "weak.md:1:1: error[missing-oracle]" in result.stdout


def test_a_folder_skips_what_is_no_brief(run, write):
    write("plans/brief.md", SOUND)
    write("plans/list.md", "- milk\n- eggs\n")
    write("plans/empty.md", "")
    result = run("lint", "plans")
    assert result.exit_code == 0
    assert "Checked 1 file: no findings. Skipped 2 files" in result.stdout
    assert run("lint", "plans", "plans/list.md").exit_code == 1
    assert run("lint", "--found", "plans/list.md").exit_code == 0


def test_default_is_every_docs_builds_that_git_does_not_ignore(git, write, monkeypatch):
    for folder in ("docs/builds", "apps/web/docs/builds", "out/docs/builds", "notes"):
        write(f"{folder}/a.md", SOUND)
    write(".gitignore", "out/\n")
    monkeypatch.chdir("apps")
    paths = [file.path for file in briefc.lint().files]
    assert paths == ["web/docs/builds/a.md", "../docs/builds/a.md"]
    assert len(briefc.lint("../out").files) == 1


def test_links_and_pipes_do_not_hang_a_walk(write):
    write("plans/a.md", SOUND)
    os.symlink("..", "plans/up")
    os.symlink("loop.md", "plans/loop.md")
    os.symlink("/dev/zero", "plans/zero.md")
    os.mkfifo("plans/pipe.md")
    assert [file.path for file in briefc.lint("plans").files] == ["plans/a.md"]
    assert len(briefc.lint(["plans/pipe.md", "plans/loop.md", "plans/zero.md"]).failures) == 3


def test_new_blocks_only_on_errors_that_are_not_committed(git, run, write):
    write("a.md", WEAK)
    assert run("lint", "--new", "a.md").exit_code == 1
    git.commit()
    write("a.md", "\n" + WEAK.replace("- `", "- [x] `"))
    git("mv", "a.md", "b.md")
    assert run("lint", "b.md").exit_code == 1
    assert run("lint", "--new", "b.md").exit_code == 0
    write("b.md", WEAK + "- The design is beautiful.\n")
    git.commit()
    assert run("lint", "--new", "b.md").exit_code == 0
    assert run("lint", "--base", "HEAD~1", "b.md").exit_code == 1
    assert "no revision `nope`" in run("lint", "--base", "nope", "b.md").stderr


def test_colour_is_for_terminals_and_honours_no_color(run, write, monkeypatch):
    write("a.md", WEAK)
    assert "\x1b" not in run("lint", "a.md").stdout
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;31merror" in run("lint", "a.md").stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("lint", "a.md").stdout


def test_control_characters_never_reach_the_terminal(run, write):
    path = write("a\x1b[2J.md", "- \x1b]0;title\x07\u202e 全角\tTBD\n")
    output = run("lint", path).stdout
    assert not {"\x1b", "\x07", "\u202e"} & set(output)
    rows = output.split("[placeholder]")[1].split("\n")
    assert rows[2].index("^^^") == rows[1].index("TBD") + len("全角")


def test_many_files_give_what_each_gives_alone(write):
    paths = [write(f"plans/{n:02}.md", f"{WEAK}- Page {n} is beautiful.\n") for n in range(45)]
    write("plans/notes.md", "# Notes\n")
    process = briefc_process("lint", "plans", "--format", "json", stdout=subprocess.PIPE)
    together = json.loads(process.communicate()[0])
    alone = [finding for path in paths for finding in briefc.lint(path, cache=False).findings]
    assert [(f["path"], f["rule"], f["column"]) for f in together["findings"]] == [
        (f.path, f.rule, f.column) for f in alone
    ]
    assert together["skipped"] == ["plans/notes.md"]


def briefc_process(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "briefc", *arguments], **options)


def test_a_closed_pipe_keeps_the_exit_code_and_prints_nothing(write):
    reader, writer = os.pipe()
    os.close(reader)
    process = briefc_process("lint", write("a.md", WEAK), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 1)


def test_a_terminal_that_is_not_utf8(write):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    path = write("é.md", "- 页面 TBD\n")
    process = briefc_process("lint", path, env=environment, stdout=subprocess.PIPE)
    assert b"\\xe9.md:1" in process.communicate()[0]


def test_ctrl_c_exits_130(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("briefc.linting.gather", interrupt)
    assert run("lint", "a.md").exit_code == 130


def test_slow_libraries_are_imported_only_when_needed(write):
    def imported():
        command = [sys.executable, "-X", "importtime", "-m", "briefc", "lint", "a.md"]
        log = subprocess.run(command, capture_output=True, text=True).stderr
        names = {line.split("|")[-1].strip().split(".")[0] for line in log.splitlines()}
        return names & {"marko", "onnxruntime", "pydantic", "spacy", "jinja2"}

    write("a.md", SOUND)
    assert imported() == {"marko", "onnxruntime"}
    assert imported() == set()
    write("a.md", SOUND.replace("- `", "- [x] `"))
    assert imported() == {"marko"}
