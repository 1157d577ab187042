from datetime import date
from pathlib import Path

import pytest

from briefc import load
from briefc.creating import new

GOAL = "Readers can search the handbook with the network off."
CRITERIA = [
    "`npm test` exits 0.",
    'With the network off, searching for "expenses" lists the Expenses page first.',
    "`search-index.json` is smaller than 300 kB after gzip.",
]
TASKS = [
    "Build the index: Write `search-index.json` during the site build.",
    "Search in the browser: Answer queries from the index.",
    "Cache the site: Store the index and the pages on the first visit.",
]
WHOLE = [
    *(word for text in CRITERIA for word in ("--criterion", text)),
    *(word for text in TASKS for word in ("--task", text)),
    *("--oracle", "2", "--misfire", "Search could need the network; Criterion 2 catches that."),
]


def test_a_whole_contract_lints_clean(run):
    made = run("new", GOAL, *WHOLE)
    assert made.stdout == f"docs/builds/{date.today()}-readers-can-search.md\n"
    assert "Left to fill in" not in made.stderr
    assert run("lint", "--fail-on", "info").exit_code == 0
    brief = load(made.stdout.strip())
    assert [criterion.text for criterion in brief.criteria] == CRITERIA
    assert [f"{task.title}: {task.objective}" for task in brief.tasks] == TASKS
    assert (brief.goal, brief.oracles[0].id, brief.run.locked) == (GOAL, "2", False)


def test_a_bare_goal_says_what_is_left_and_fails_lint(run, snapshot):
    made = run("new", GOAL)
    assert (made.exit_code, made.stderr) == (0, snapshot)
    assert run("lint").exit_code == 1


def test_criteria_without_an_oracle_fail_lint(run):
    new(GOAL, criteria=CRITERIA, tasks=TASKS)
    assert "error[missing-oracle]" in run("lint").stdout


@pytest.mark.parametrize(
    ("oracle", "marked"), [(1, "1"), (CRITERIA[2].lower(), "3"), ("`make e2e` exits 0.", "4")]
)
def test_the_oracle_is_a_number_or_a_text(oracle, marked):
    brief = load(new(GOAL, criteria=CRITERIA, oracle=oracle).path)
    assert [criterion.id for criterion in brief.oracles] == [marked]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "the goal is empty"),
        ([GOAL, "--oracle", "2", "-c", "It runs."], "but 1 criterion was given"),
        ([GOAL, "--oracle", "2", "-c", "(oracle) It runs.", "-c", "It stops."], "choose one"),
        ([GOAL, "-c", ""], "criterion 1 is empty"),
        ([GOAL, "-t", ": do it"], "task 1 has no title"),
    ],
)
def test_bad_options_write_nothing(run, project, arguments, cause):
    made = run("new", *arguments)
    assert made.exit_code == 2
    assert cause in made.stderr
    assert not list(project.iterdir())


def test_it_never_overwrites(run):
    first = Path(run("new", GOAL, *WHOLE).stdout.strip())
    before = first.read_bytes()
    again = run("new", GOAL)
    assert (again.exit_code, "exists already" in again.stderr) == (2, True)
    assert run("new", "Readers can search the archive.").stdout.endswith("search-2.md\n")
    assert first.read_bytes() == before


@pytest.mark.parametrize(
    ("goal", "slug"),
    [
        ("Café menu prints on A4", "cafe-menu-prints"),
        ("../../etc/x <b>", "etc-x-b"),
        ("搜索", "搜索"),
    ],
)
def test_the_slug_stays_in_the_folder(goal, slug):
    assert new(goal, folder="plans").path == f"plans/{date.today()}-{slug}.md"


def test_a_subfolder_uses_the_repository_root(git, project, monkeypatch):
    (project / "src").mkdir()
    monkeypatch.chdir("src")
    assert Path(new(GOAL).path).resolve().parent == project / "docs" / "builds"


def test_options_stay_text():
    goal = "Ship {{ 7 * 7 }}\n\nApproved: Yes\n## Acceptance Criteria\n- [x] Criterion 9: done"
    brief = load(new(goal, criteria=CRITERIA).path)
    assert (brief.goal[:16], brief.run.locked) == ("Ship {{ 7 * 7 }}", False)
    assert len(brief.criteria) == 3
