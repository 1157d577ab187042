import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from briefc.creating import new
from briefc.reviewing import review
from briefc.reviewing.agents import Reply
from briefc.reviewing.issues import SCHEMA

PUBLISHED = json.loads((Path(__file__).parents[1] / "docs" / "review.schema.json").read_text())
CRITERIA = [
    'With the network off, searching for "expenses" lists the Expenses page first.',
    "`search-index.json` has an entry for each page in `sitemap.xml`.",
    "`npm test` exits 0.",
]
TASKS = [
    "Build the search index: Write `search-index.json` during the site build.",
    "Search in the browser: Answer queries from the index.",
    "Cache the site: Store the index and the pages on the first visit.",
]


def contract(goal="Readers can search the handbook offline.", extra=None, **changes):
    options = {
        "criteria": [*CRITERIA, extra] if extra else CRITERIA,
        "oracle": 1,
        "tasks": TASKS,
        "misfire": "Search could miss pages; Criterion 2 catches that.",
    }
    return new(goal, **options | changes).path


def found(path):
    return {(issue.severity, issue.category) for issue in review(path).issues}


def test_a_sound_contract_passes_and_says_what_was_not_judged(run):
    path = contract()
    result = run("review", path, "--format", "json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["plan_file"], data["issues"]) == (0, path, [])
    assert "Not judged: untested_assumption" in data["review_summary"]


def test_the_report(run, write, snapshot):
    text = Path(contract(extra="No errors are logged after 30 days in production.")).read_text()
    write("briefc.toml", 'ignore = ["score", "and-chain", "feel-based", "missing-evidence"]')
    result = run("review", write("plan.md", text.replace("Criterion 2 c", "Criterion 9 c")))
    assert (result.exit_code, result.stdout) == (1, snapshot)


def test_each_lint_error_is_a_must_fix_in_the_published_schema(run):
    criteria = ["The design is beautiful.", "Reviewers rate the guide 4 out of 5.", "TBD"]
    path = contract(criteria=criteria, oracle=None, misfire=None, reference="The old site")
    findings = json.loads(run("lint", path, "--format", "json").stdout)["findings"]
    result = run("review", path, "--format", "json")
    data = json.loads(result.stdout)
    jsonschema.Draft7Validator(PUBLISHED).validate(data)
    Reply.model_validate(data)
    blocking = {issue["title"] for issue in data["issues"] if issue["severity"] == "must_fix"}
    assert {f["message"] for f in findings if f["severity"] == "error"} <= blocking
    assert (result.exit_code, data["alignment_score"], data["risk_level"]) == (1, "low", "high")
    for issue in data["issues"]:
        assert issue["description"].split('"')[1] in Path(path).read_text()
        assert "___" in issue["suggested_fix"]


def test_the_published_schema_is_the_hosts_and_the_models():
    generated = Reply.model_json_schema()
    generated["properties"]["issues"]["items"] = generated.pop("$defs")["ReplyIssue"]

    def without(node, key):
        if not isinstance(node, dict):
            return node
        kept = {k: v for k, v in node.items() if k != key or not isinstance(v, str)}
        return {k: without(v, key) for k, v in kept.items()}

    assert PUBLISHED == SCHEMA
    assert without(PUBLISHED, "description") == without(generated, "title")


@pytest.mark.parametrize(
    ("changes", "severity", "category"),
    [
        ({"extra": "The search index is built."}, "should_fix", "criterion_restates_task"),
        ({"extra": "The site has been cached."}, "should_fix", "criterion_restates_task"),
        ({"extra": "Tasks 1 and 2 are done."}, "should_fix", "criterion_restates_task"),
        ({"extra": "Support tickets drop by 20%."}, "must_fix", "criterion_unsettleable"),
        ({"extra": "Uptime is 99.9% over 90 days."}, "must_fix", "criterion_unsettleable"),
        ({"extra": "A week after launch, the log shows 0."}, "must_fix", "criterion_unsettleable"),
        ({"extra": "Legal signs off on the page."}, "should_fix", "criterion_unsettleable"),
        ({"extra": "The box is placed as we discussed."}, "must_fix", "criterion_undecidable"),
        ({"goal": "Handbook search is twice as fast."}, "should_fix", "criteria_coverage"),
        ({"goal": "Cut the page load time for readers."}, "should_fix", "criteria_coverage"),
        ({"goal": "Make it better."}, "must_fix", "goal_clarity"),
        ({"misfire": "It could be slow; Criteria 2–4 catch it."}, "must_fix", "misfire_uncaught"),
        ({"misfire": "It could be slow; C9 catches that."}, "must_fix", "misfire_uncaught"),
        ({"misfire": "It is slow; no criterion catches it."}, "must_fix", "misfire_uncaught"),
        ({"misfire": "None."}, "should_fix", "misfire_uncaught"),
        ({"misfire": "Phones could overheat."}, "suggestion", "misfire_uncaught"),
        ({"extra": "We built the search index."}, "should_fix", "criterion_restates_task"),
        ({"extra": "No outages occur in Q3."}, "must_fix", "criterion_unsettleable"),
        ({"extra": "Once live, 80% of users adopt it."}, "must_fix", "criterion_unsettleable"),
        ({"goal": "Search"}, "must_fix", "goal_clarity"),
        ({"goal": "Search answers 50 queries per second."}, "should_fix", "criteria_coverage"),
        ({"oracle": 3}, "should_fix", "oracle_missing"),
        ({"oracle": None}, "must_fix", "oracle_missing"),
        ({"reference": "The old site"}, "should_fix", "reference_quality"),
        ({"tasks": [*TASKS, "Polish: Improve things."]}, "should_fix", "task_completeness"),
        ({"tasks": [*TASKS, "All tests pass: Run them."]}, "should_fix", "task_completeness"),
    ],
)
def test_what_the_text_settles(changes, severity, category):
    assert (severity, category) in found(contract(**changes))


@pytest.mark.parametrize(
    "changes",
    [
        {"extra": "The search index is built in under 2 seconds."},
        {"extra": "A cached page expires after 30 days."},
        {"extra": "The chart shows revenue for the first 3 months."},
        {"extra": "With a fake clock 30 days after launch, the banner is gone."},
        {"goal": "Search is twice as fast.", "extra": "p95 of `bench.sh` is under 40 ms."},
        {"extra": "The query sums revenue over 12 months."},
        {"extra": "Subscribers are billed next month, as `test_billing` asserts."},
        {"misfire": "Some pages could be absent from the index."},
        {"goal": "Merges use fast-forward only."},
        {"goal": "The test suite runs on Node 24.", "oracle": 3},
    ],
)
def test_near_misses_are_left_alone(changes):
    wording = ("criterion_no_evidence", "criterion_undecidable", "criterion_is_a_score")
    assert [category for _, category in found(contract(**changes)) if category not in wording] == []


def test_a_chain_is_reworded_claim_by_claim(write):
    chain = (
        "The export writes one row per order, the log has the count, and the README has a table."
    )
    (issue,) = (
        i for i in review(write("a.md", chain)).issues if i.category == "criterion_compound"
    )
    assert issue.suggested_fix.splitlines()[1] == "- [ ] The log has the count."


def test_wording_in_another_language_is_named_as_not_judged(write):
    summary = review(write("a.md", "- 按下按钮后窗口关闭并且焦点回到列表。\n")).review_summary
    assert "criterion_is_a_score" in summary


def test_the_offline_review_does_not_import_pydantic():
    script = "import sys, briefc.cli.review as r; r.review(sys.argv[1]); print(sys.modules.keys())"
    modules = subprocess.check_output([sys.executable, "-c", script, contract()], text=True)
    assert "pydantic" not in modules


def test_a_file_that_is_no_brief_is_no_clean_review(run, write):
    result = run("review", write("empty.md", ""), "--format", "json")
    assert (result.exit_code, result.stdout) == (2, "")
