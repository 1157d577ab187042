"""Time briefc against Vale on the same files, as whole processes, interleaved in one run.

    python benchmarks/speed.py BUILDOUTS_FOLDER VALE_INI

`briefc` and `vale` come from PATH. Install briefc from a wheel or a path, not with `-e`, whose
import hook adds to every start. Exits 1 if a row misses its limit.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from corpus import buildouts, long_list

ONE = "docs/builds/one.md"


class Case(NamedTuple):
    name: str
    command: list[str]
    limit: float | None  # against the time of `peer`
    peer: list[str]
    prepare: Callable[[], object] = lambda: None
    stdin: str = ""
    megabytes: int = 250
    slow: bool = False
    peer_prepare: Callable[[], object] = lambda: None


def measure(command: list[str], stdin: str = "") -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe)
    process.stdin.write(stdin.encode())
    process.stdin.close()
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1) or "Traceback" in errors:
        sys.exit(f"{' '.join(command)} exited {process.returncode}: {errors}")
    return seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def make_project(samples: Path) -> None:
    """A git repository, since looking up the locked contract is part of a real run."""
    for folder, count in (("many", 200), ("few", 20)):
        Path(folder).mkdir()
        for number, text in enumerate(buildouts(samples, count)):
            Path(folder, f"{number}.md").write_text(text, encoding="utf-8")
    unfinished = [text for text in buildouts(samples, 20) if "Status: PENDING" in text]
    Path(ONE).parent.mkdir(parents=True)
    Path(ONE).write_text(sorted(unfinished, key=len)[len(unfinished) // 2], encoding="utf-8")
    for count in (100, 1000):
        Path(f"list-{count}.md").write_text(long_list(samples, count), encoding="utf-8")
    Path("notes.md").write_text("# Notes\n\nNothing to see.\n")
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Add briefs"]):
        subprocess.run(["git", *command], check=True)


def cases(vale_ini: Path) -> list[Case]:
    original, edits = Path(ONE).read_text(encoding="utf-8"), itertools.count(1)

    def forget() -> None:
        shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "briefc"), ignore_errors=True)

    def tick() -> None:
        # Blank lines make each version new to the cache, as a real tick would be.
        ticked = re.sub(r"- \[ \] Task", "- [x] Task", original, count=1)
        Path(ONE).write_text(ticked + "\n" * next(edits), encoding="utf-8")

    def payload(event: str, path: str = "") -> str:
        tool = {"tool_name": "Edit", "tool_input": {"file_path": os.path.abspath(path)}}
        common = {"session_id": "benchmark", "cwd": os.getcwd(), "hook_event_name": event}
        return json.dumps(common | (tool if path else {"stop_hook_active": True}))

    def arm_guard() -> None:
        """A session that has just edited the Buildout, so the guard blocks."""
        shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "briefc", "hosts"), ignore_errors=True)
        measure(["briefc", "hook", "edit"], payload("PostToolUse", ONE))

    vale = ["vale", "--no-global", f"--config={vale_ini}"]
    one, many = [*vale, ONE], [*vale, "many"]
    lint, edit = ["briefc", "lint"], ["briefc", "hook", "edit"]
    python = Path(shutil.which("briefc") or "").with_name("python")
    api = [str(python), "-c", f"import briefc; briefc.lint({ONE!r})"]
    bulk = {"megabytes": 500, "slow": True}
    scaling = {"prepare": forget, "peer_prepare": forget, **bulk}
    return [
        Case("One Buildout, unchanged", [*lint, ONE], 0.5, one),
        Case("One Buildout, a box ticked", [*lint, ONE], 0.8, one, tick),
        Case("One Buildout, cold", [*lint, ONE], 2.0, one, forget),
        Case("200 Buildouts, unchanged", [*lint, "many"], 0.2, many, **bulk),
        Case("200 Buildouts, cold", [*lint, "many"], 2.5, many, forget, **bulk),
        Case("`status`", ["briefc", "status", ONE], 0.6, one),
        Case("Edit hook, a source file", edit, 0.5, one, stdin=payload("PostToolUse", "app.py")),
        Case("Edit hook, other Markdown", edit, 0.5, one, stdin=payload("PostToolUse", "notes.md")),
        Case("Edit hook, a box ticked", edit, None, one, tick, payload("PostToolUse", ONE)),
        Case(
            "Stop guard, blocking", ["briefc", "hook", "stop"], 0.6, one, arm_guard, payload("Stop")
        ),
        Case("`export`", ["briefc", "export", ONE, "--force"], None, one),
        Case("`review`", ["briefc", "review", ONE], None, one),
        Case("`verify`", ["briefc", "verify", ONE], None, one),
        Case("Python API, a box ticked", api, None, one, tick),
        Case("200 files against 20, cold", [*lint, "many"], 11, [*lint, "few"], **scaling),
        Case(
            "1,000 criteria against 100, cold",
            [*lint, "list-1000.md"],
            11,
            [*lint, "list-100.md"],
            **scaling,
        ),
    ]


def run_case(case: Case, repeats: int) -> bool:
    ours, theirs = [], []
    for _ in range(1 + (max(3, repeats // 4) if case.slow else repeats)):
        case.peer_prepare()
        theirs.append(measure(case.peer))
        case.prepare()
        ours.append(measure(case.command, case.stdin))
    # The first pair fills the caches.
    own, peer = (statistics.median(seconds for seconds, _ in runs[1:]) for runs in (ours, theirs))
    peak = max(megabytes for _, megabytes in ours[1:])
    holds = (case.limit is None or own / peer <= case.limit) and peak < case.megabytes
    limit = f"{case.limit or ''}{'' if holds else ' (missed)'}"
    cells = [case.name, f"{own * 1000:.0f} ms", f"{peer * 1000:.0f} ms", f"{own / peer:.2f}", limit]
    print(f"| {' | '.join(cells)} | {peak:.0f} MB |", flush=True)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("buildouts", type=Path, help="a folder of real Buildouts")
    parser.add_argument("vale_ini", type=Path, help="Vale's configuration")
    parser.add_argument("--repeats", type=int, default=21)
    parser.add_argument("--only", default="", help="run the rows whose name has this text")
    options = parser.parse_args()
    samples, vale_ini = options.buildouts.resolve(), options.vale_ini.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        os.mkdir(f"{folder}/project")
        os.chdir(f"{folder}/project")
        make_project(samples)
        print("| Case | briefc | Peer | Ratio | At most | Peak memory |\n|---|---|---|---|---|---|")
        chosen = [case for case in cases(vale_ini) if options.only in case.name]
        results = [run_case(case, options.repeats) for case in chosen]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
