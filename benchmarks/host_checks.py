"""Check the host integrations against real files and the tools that the test suite lacks.

    python benchmarks/host_checks.py SAMPLES SARIF_SCHEMA

SAMPLES holds real briefs, with Buildouts in `buildouts/`. `actionlint`, `pre-commit`, `agnix`,
`skillsaw` and `agentskills` must be on PATH. Exits 1 if a check fails.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from jsonschema import Draft7Validator

import briefc
from briefc.hosts.after_edit import may_be_brief

ROOT = Path(__file__).resolve().parent.parent


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


def complaint(*command):
    done = run(*command)
    return [f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}"] if done.returncode else []


def commit():
    run("git", "add", "--all")
    identity = ("-c", "user.name=Check", "-c", "user.email=check@example.com")
    return complaint("git", *identity, "commit", "--message", "Save")


def ticking_a_task_passes_pre_commit(samples, _):
    shutil.copytree(samples / "buildouts", "app/docs/builds")
    faults = complaint("briefc", "install", "pre-commit") + commit()
    faults += complaint("pre-commit", "install")
    ticked = 0
    for path in sorted(Path("app/docs/builds").glob("*.md")):
        text, found = re.subn(rb"- \[ \] (\**Task)", rb"- [x] \1", path.read_bytes(), count=1)
        if found:
            path.write_bytes(text)
            faults += commit()
            ticked += 1
    return f"{ticked} Buildouts with an open task", faults


def host_files_pass_the_validators(samples, _):
    faults = complaint("briefc", "install", "claude") + complaint("briefc", "install", "codex")
    briefs = sorted((samples / "buildouts").glob("*.md"))
    # agnix objects to a home folder named in the user's own text, which export may not change.
    portable = [path for path in briefs if b"/home/" not in path.read_bytes()]
    for number, path in enumerate(portable):
        for host, home in (("claude", ".claude"), ("codex", ".agents")):
            target = ("--to", f"{host}-skill", "-o", f"{home}/skills/brief-{number}")
            faults += complaint("briefc", "export", path, *target, "--force")
    faults += complaint("agnix", "--strict", ".")
    faults += complaint("skillsaw", "lint", "--strict", "--no-custom-rules", "--no-plugins", ".")
    skills = list(Path().glob(".*/skills/*"))
    faults += [fault for skill in skills for fault in complaint("agentskills", "validate", skill)]
    left_out = f"{len(briefs) - len(portable)} briefs that name a home folder left out"
    return f"both installs and {len(skills)} skills ({left_out})", faults


def the_action_passes_actionlint(*_):
    shutil.copytree(ROOT / "action", ".github/actions/briefc/action")
    shutil.copy(ROOT / "action.yml", ".github/actions/briefc")
    manual = (ROOT / "docs/ci.md").read_text()
    workflows = re.findall(r"(?s)```yaml\n(name: .*?)```", manual)
    Path(".github/workflows").mkdir()
    for number, workflow in enumerate(workflows):
        Path(f".github/workflows/{number}.yml").write_text(workflow)
    return f"{len(workflows)} workflows from docs/ci.md", complaint("actionlint")


def sarif_fits_its_schema(samples, schema):
    log = json.loads(run("briefc", "lint", samples, "--format", "sarif").stdout)
    faults = Draft7Validator(json.loads(schema.read_text())).iter_errors(log)
    return f"{len(log['runs'][0]['results'])} results", [fault.message for fault in faults]


def the_edit_hook_overlooks_no_brief(samples, _):
    files = [file.path for file in briefc.lint(samples).files if file.criteria or file.tasks]
    return f"{len(files)} files", [path for path in files if not may_be_brief(path)]


def main():
    samples, schema = (Path(argument).resolve() for argument in sys.argv[1:])
    failed = False
    for check in (
        ticking_a_task_passes_pre_commit,
        host_files_pass_the_validators,
        the_action_passes_actionlint,
        sarif_fits_its_schema,
        the_edit_hook_overlooks_no_brief,
    ):
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as project:
            os.environ |= {"HOME": home, "XDG_CACHE_HOME": home, "DO_NOT_TRACK": "1"}
            with chdir(project):
                run("git", "init")
                scope, faults = check(samples, schema)
        name = check.__name__.replace("_", " ")
        print(f"{'FAIL' if faults else 'ok  '} {name}: {scope}", *faults, sep="\n", flush=True)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
