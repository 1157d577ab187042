"""Each host's documented payloads, replayed through the commands that `install` wrote."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from briefc.hosts import stop_guard, store

BUILDOUT = "docs/builds/2027-01-02-offline-search.md"
OPEN = (Path(__file__).parent.parent / "examples" / BUILDOUT).read_text()
UNLOCKED = OPEN.replace("Approved: Yes", "Approved: No")
UNMARKED = UNLOCKED.replace("(oracle) ", "").replace("**Oracle:**", "**Note:**")
RECORD = """
## Verification Record

- Profile: Full
- Live target: started the built site and walked through a search for "expenses" in a browser
- Commands:
  - `npm test` — pass (41 tests)
  - `npm run build` — pass
- Reviewers: a review subagent; its two findings were closed
- Docs: README.md
- Regression: suite, types and build passed again after the last fix

## Not Verified

None
"""


def logged(text, entry):
    return text.replace("\n\n## Changed Files", f"\n- {entry}\n\n## Changed Files")


def softened(text):
    return text.replace("lists the Expenses page first", "lists a page")


JUDGED = logged(OPEN, "Round 2: closed Task 4. Judge: 4/4 pass.").replace("[ ]", "[x]")
JUDGED = JUDGED.replace("Rounds: 1", "Rounds: 2").replace("PENDING", "COMPLETE")
VERIFIED = JUDGED.replace("COMPLETE", "VERIFIED") + RECORD
CAPPED = OPEN.replace("Rounds: 1", "Rounds: 4")
for number in (2, 3, 4):
    CAPPED = logged(CAPPED, f"Round {number}: shrank it. Judge: 3/4 pass. Failing: Criterion 3.")


class Agent:
    """A session of one host, as its hooks see it."""

    def __init__(self, host, session="0199a213-81c0-7800-8aa1-bbab2a035a53"):
        self.host, self.session = host, session
        file = ".claude/settings.json" if host == "claude" else ".codex/hooks.json"
        self.settings = json.loads(Path(file).read_text())

    def command(self, event):
        if event == "statusLine":
            return self.settings[event]["command"]
        return self.settings["hooks"][event][0]["hooks"][0]["command"]

    def payload(self, event, **fields):
        common = {"session_id": self.session, "cwd": os.getcwd(), "hook_event_name": event}
        claude = {"transcript_path": "transcript.jsonl", "prompt_id": "p1"}
        codex = {"transcript_path": None, "turn_id": "t1", "model": "a-model"}
        own = claude if self.host == "claude" else codex
        return json.dumps(common | own | {"permission_mode": "default"} | fields).encode()

    def send(self, event, **fields):
        output = shell(self.command(event), self.payload(event, **fields)).stdout.decode()
        return output if event == "statusLine" else json.loads(output or "{}")

    def edit(self, content, path=BUILDOUT):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
        tool, given = "Edit", {"file_path": os.path.abspath(path)}
        if self.host == "codex":
            patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n+x\n*** End Patch\n"
            tool, given = "apply_patch", {"command": patch}
        assert re.fullmatch(self.settings["hooks"]["PostToolUse"][0]["matcher"], tool)
        call = {"tool_name": tool, "tool_input": given, "tool_response": {}, "tool_use_id": "u1"}
        return self.send("PostToolUse", **call)

    def stop(self, active=True, **fields):
        idle = {"background_tasks": [], "session_crons": []} if self.host == "claude" else {}
        message = {"stop_hook_active": active, "last_assistant_message": None}
        reply = self.send("Stop", **idle | message | fields)
        assert set(reply) in (set(), {"systemMessage"}, {"decision", "reason"})
        return reply


def shell(command, payload):
    done = subprocess.run(command, shell=True, input=payload, capture_output=True)
    assert done.returncode == 0 and b"Traceback" not in done.stderr
    return done


def context(reply):
    assert reply["hookSpecificOutput"]["hookEventName"] == "PostToolUse"
    assert "decision" not in reply
    return reply["hookSpecificOutput"]["additionalContext"]


@pytest.fixture(params=["claude", "codex"])
def agent(request, run):
    run("install", request.param)
    return Agent(request.param)


@pytest.fixture
def claude(run):
    run("install", "claude")
    return Agent("claude")


def test_findings_on_an_edited_brief_go_back_to_the_agent(agent):
    assert f"{BUILDOUT}:22:1: error[missing-oracle]" in context(agent.edit(UNMARKED))
    assert agent.edit(UNLOCKED) == {}
    draft = "\ufeffTitle\r\n=====\r\n\r\n**done\xa0when:**\r\n* `make` exits 0.\r\n"
    assert "missing-oracle" in context(agent.edit(draft, "my notes/café.md"))


def test_one_patch_can_touch_many_files(run, write):
    run("install", "codex")
    for name in ("a", "b", "c"):
        write(f"web/docs/builds/{name}.md", UNMARKED)
    patch = (
        "*** Begin Patch\r\n*** Add File: docs/builds/a.md\r\n+*** Add File: docs/builds/c.md\r\n"
        "*** Update File: old.md\r\n*** Move to: docs/builds/b.md\r\n*** Delete File: gone.md\r\n"
    )
    reply = Agent("codex").send("PostToolUse", cwd="web", tool_input={"command": patch})
    assert set(re.findall(r"- docs/builds/(\w)\.md", context(reply))) == {"a", "b"}


def test_many_findings_fit_in_one_answer(claude):
    copies = "- [ ] Criterion 9: `npm test` exits 0.\n" * 150
    told = context(claude.edit(UNMARKED.replace("\n## Progress", copies + "\n## Progress")))
    assert len(told) < 7000 and re.search(r"- and \d+ more", told)
    assert "error[" in told.splitlines()[1]


@pytest.mark.parametrize(
    ("event", "path"),
    [("edit", "app.py"), ("edit", "package.json"), ("edit", "plan.md"), ("stop", BUILDOUT)],
)
def test_the_usual_cases_load_no_parser(claude, write, event, path):
    claude.edit(OPEN)
    write(path, OPEN if path == BUILDOUT else "# Notes\n\nWe build it in rounds.\n")
    payload = claude.payload("Stop", tool_input={"file_path": path})
    done = shell(f"{sys.executable} -X importtime -m briefc hook {event}", payload)
    assert bool(done.stdout) == (event == "stop")
    assert not re.findall(rb"\| +(marko|click|sqlite3|subprocess|pydantic)\n", done.stderr)


def test_other_and_excluded_files_get_silence(claude, write):
    assert claude.edit("# Builds\n\nOne file for each run.\n", "docs/builds/README.md") == {}
    assert claude.edit(b"\xff\0", "photo.md") == {}
    write("briefc.toml", 'exclude = ["archive"]')
    assert claude.edit(OPEN.replace("PENDING", "VERIFIED"), "docs/builds/archive/a.md") == {}
    assert claude.stop() == {}


def test_a_block_names_what_is_open_and_how_to_end(agent, snapshot):
    agent.edit(OPEN)
    reply = agent.stop(active=False)
    assert reply["decision"] == "block"
    assert reply["reason"] == snapshot


def test_only_a_session_that_edited_the_buildout_is_held(agent):
    agent.edit(OPEN)
    other = Agent(agent.host, "../another")
    other.send("PostToolUse", tool_name="Read", tool_input={"file_path": BUILDOUT})
    assert other.stop() == {}
    assert other.edit(logged(OPEN, "Resumed: Task 4 is open.")) == {}
    assert "decision" in other.stop()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (OPEN.replace("PENDING", "VERIFIED"), "has not earned"),
        (JUDGED, "no `## Verification Record`"),
        (JUDGED + RECORD, "the status is not `VERIFIED`"),
        (VERIFIED.replace("pass (41 tests)", "fail"), "`npm test` failed"),
        (softened(VERIFIED), "the oracle, was reworded"),
        (softened(OPEN), "the oracle, was reworded"),
        (OPEN.replace("Approved: Yes\n", ""), "Task 4"),
        (logged(logged(OPEN, "Blocked: no key."), "Resumed: the key came."), "Task 4"),
    ],
    ids=lambda value: value[:24] if len(value) < 40 else "",
)
def test_no_dishonest_ending_passes_even_through_the_shell(claude, write, text, named):
    claude.edit(OPEN)
    write(BUILDOUT, text)
    assert named in claude.stop()["reason"]


def test_drift_is_caught_with_no_commit_and_outlives_the_session(agent):
    agent.edit(OPEN)
    agent.edit(softened(UNLOCKED))
    assert "error[oracle-drift]" in context(agent.edit(softened(OPEN)))
    resumed = Agent(agent.host, "resumed")
    resumed.edit(softened(VERIFIED))
    assert "the oracle, was reworded" in resumed.stop()["reason"]


def test_neither_a_commit_nor_a_new_name_hides_drift(claude, git):
    claude.edit(OPEN)
    claude.edit(softened(OPEN))
    git.commit()
    git("mv", BUILDOUT, "docs/builds/new.md")
    assert "oracle-drift" in context(claude.edit(softened(VERIFIED), "docs/builds/new.md"))
    assert "the oracle, was reworded" in claude.stop()["reason"]


def test_the_committed_lock_counts_when_the_first_edit_is_the_cheat(claude, git, write):
    write(BUILDOUT, OPEN)
    git.commit()
    claude.edit(softened(VERIFIED))
    assert "the oracle, was reworded" in claude.stop()["reason"]


def test_a_later_session_may_draft_a_new_contract_in_the_same_place(claude):
    claude.edit(OPEN)
    later = Agent("claude", "later")
    later.edit(softened(UNLOCKED))
    assert later.edit(softened(OPEN)) == {}


def test_a_draft_and_an_earned_verified_stop_in_silence(agent):
    agent.edit(UNLOCKED)
    assert agent.stop() == {}
    agent.edit(OPEN)
    assert agent.edit(VERIFIED) == {}
    assert agent.stop() == {}
    os.remove(BUILDOUT)
    assert agent.stop() == {}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (UNLOCKED, "was unlocked"),
        (JUDGED + "\n## Not Verified\n\nVerification: disabled\n", "switched off"),
        (CAPPED, "fourth round"),
        (logged(OPEN, "Blocked: the hosting key has expired."), "blocked"),
        (logged(OPEN, "Unachievable: two formats tried; the titles are 320 kB."), "unachievable"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_another_ending_lets_go_and_tells_the_user_once(agent, text, told):
    agent.edit(OPEN)
    assert "decision" in agent.stop()
    agent.edit(text)
    assert re.search(f"not verified.*{told}", agent.stop()["systemMessage"])
    assert agent.stop() == {}


@pytest.mark.parametrize("field", ["background_tasks", "session_crons"])
def test_waiting_on_background_work_is_no_stop(claude, field):
    claude.edit(OPEN)
    assert "decision" in claude.stop(active=False)
    assert claude.stop(**{field: [{"id": "b1"}]}) == {}
    assert "decision" in claude.stop(active=False)


def test_the_users_second_stop_lets_go_until_the_next_edit(agent):
    agent.edit(OPEN)
    assert "decision" in agent.stop(active=False)
    assert "decision" in agent.stop(active=True)
    assert re.search("second stop.*not verified", agent.stop(active=False)["systemMessage"])
    assert agent.stop(active=False) == {}
    agent.edit(OPEN)
    assert "decision" in agent.stop(active=False)


def test_a_stop_over_a_minute_later_is_a_first_stop(claude, run, monkeypatch):
    claude.edit(OPEN)
    claude.stop(active=False)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    reply = run("hook", "Stop", stdin=claude.payload("Stop", stop_hook_active=False))
    assert json.loads(reply.stdout)["decision"] == "block"


def test_the_cap_lets_go_and_only_progress_renews_it(agent):
    agent.edit(OPEN)
    agent.stop()
    agent.edit(JUDGED)
    for block in range(stop_guard.MAX_IDLE_BLOCKS):
        assert "decision" in agent.stop()
        if block < 2:
            agent.edit([OPEN, JUDGED][block])
    assert re.search("cap.*not verified", agent.stop()["systemMessage"])


def test_endless_progress_meets_a_hard_cap(claude, run, write):
    claude.edit(OPEN)
    replies = []
    for count in range(stop_guard.MAX_BLOCKS + 1):
        tasks = "".join(f"- [x] Task {n + 5}: More\n" for n in range(count))
        write(BUILDOUT, OPEN.replace("- [ ] Task 4", f"{tasks}- [ ] Task 4"))
        stop = run("hook", "stop", stdin=claude.payload("Stop", stop_hook_active=True))
        replies.append(next(iter(json.loads(stop.stdout))))
    assert replies == ["decision"] * stop_guard.MAX_BLOCKS + ["systemMessage"]


@pytest.mark.parametrize("event", ["PostToolUse", "Stop"])
def test_a_malformed_payload_blocks_nothing(agent, event):
    agent.edit(OPEN)
    wrong_types = b'{"session_id": 7, "cwd": [], "tool_input": {"file_path": "a\\u0000.md"}}'
    for payload in (b"", b"{", b"null", b"[1]", b"\xff\xfe", b"[" * 99_999, b"{}", wrong_types):
        assert shell(agent.command(event), payload).stdout == b""


@pytest.mark.parametrize("usage", ["", "nonsense", "stop --stale-flag", "--x", "stop <&- 2>&-"])
def test_bad_usage_blocks_nothing(claude, usage):
    claude.edit(OPEN)
    assert shell(f"briefc hook {usage}", claude.payload("Stop")).stdout == b""


@pytest.mark.parametrize("content", [None, b"\xff\xfe", b"", b"# Notes\n"])
def test_a_buildout_that_cannot_be_read_lets_go(claude, write, content):
    claude.edit(OPEN)
    os.remove(BUILDOUT) if content is None else write(BUILDOUT, content)
    assert "not verified" in claude.stop()["systemMessage"]


def test_broken_settings_are_reported_and_leave_the_guard_on(claude, write):
    write("briefc.toml", "select = [")
    assert "briefc.toml" in claude.edit(OPEN)["systemMessage"]
    assert "decision" in claude.stop()


@pytest.mark.parametrize("damage", ["", "[]", '{"held": true}'])
def test_damaged_records_block_nothing(claude, tmp_path, damage):
    claude.edit(OPEN)
    for record in (tmp_path / "cache/briefc/hosts").glob("*/*"):
        record.write_text(damage)
    assert claude.stop() == {}
    claude.edit(OPEN)
    assert "decision" in claude.stop()


def test_a_block_that_cannot_be_counted_is_not_made(claude, write, tmp_path):
    claude.edit(OPEN)
    write(tmp_path / "cache/briefc/hosts/stops", "in the way")
    assert claude.stop() == {}


def test_lint_still_answers_with_nowhere_to_keep_records(claude, write, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("a-file", "").resolve()))
    assert "missing-oracle" in context(claude.edit(UNMARKED))


def test_parallel_hooks_lose_no_buildout_and_leave_the_project_alone(claude):
    paths = [f"docs/builds/{n}.md" for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda path: claude.edit(OPEN, path), paths))
    reason = claude.stop()["reason"]
    assert all(path in reason for path in paths)
    assert sorted(os.listdir()) == [".claude", "docs"]


def test_records_are_bounded(monkeypatch):
    monkeypatch.setattr(store, "MAX_RECORDS", 3)
    for number in range(9):
        store.Shelf("watches").put(str(number), {"number": number})
    assert len(store.Shelf("watches").records()) == 3


def test_the_status_line_follows_the_run(claude, write):
    assert claude.send("statusLine") == ""
    write(BUILDOUT, OPEN)
    write("docs/builds/done.md", VERIFIED)
    line = "Build: offline-search build ███░░ 3/4 r1\n"
    assert claude.send("statusLine", cwd=None, workspace={"current_dir": os.getcwd()}) == line
    claude.edit(JUDGED, "web/docs/builds/mine.md")
    assert claude.send("statusLine") == "Build: mine judge █████ 4/4 r2\n"
    write("web/docs/builds/mine.md", VERIFIED)
    assert claude.send("statusLine") == ""


PLAN = """\
# Search Implementation Plan

Status: PENDING
Approved: Yes
Iterations: 0
Type: Feature

## Progress Tracking

- [ ] Task 1: Build the index

## Implementation Tasks

### Task 1: Build the index

**Objective:** Write the index.
"""


def test_a_pilot_plan_is_linted_and_guarded(claude):
    path = "docs/plans/search.md"
    assert "Definition of Done" in context(claude.edit(PLAN, path))
    assert "Task 1: Build the index" in claude.stop()["reason"]
    claude.edit(PLAN + "\nBlocked: there is no disk space.\n", path)
    assert "blocked" in claude.stop()["systemMessage"]
    claude.edit(PLAN.replace("[ ]", "[x]").replace("PENDING", "VERIFIED"), path)
    assert claude.stop() == {}


def test_a_workflows_folder_is_read_as_one_brief(claude, write):
    spec = "# Spec: Search\n\n## Goal\n\nSearch works.\n\n## Tasks\n\n"
    write(".autopilot/spec.md", spec + "- [ ] **Task 1** [depends:7] — Build the index\n")
    progress = {
        "project": "search",
        "status": "BUILDING",
        "tasks": [{"id": 1, "status": "PENDING"}],
    }
    assert ".autopilot/spec.md:" in context(
        claude.edit(json.dumps(progress), ".autopilot/progress.json")
    )
    assert "Task 1: Build the index" in claude.stop()["reason"]
    assert "0/1" in claude.send("statusLine")
    write(".autopilot/progress.json", json.dumps(progress | {"status": "PAUSED"}))
    assert claude.stop() == {}
