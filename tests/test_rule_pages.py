"""Each rule page's examples are run: the bad one trips the rule and the good one does not.

An example is the first fence under its heading. One that takes several files has a fence for each,
with the file's path after the language; the folder is then linted as a whole.
"""

import re

import pytest

import briefc
from briefc.rulebook import page, rule_names

# Drift needs a git history, which its own tests supply.
RULES = [name for name in rule_names() if "drift" not in name]


def findings(rule, heading, write):
    section = page(rule).markdown.split(f"\n## {heading}\n")[1]
    fences = re.findall(r"(?ms)^(`{3,})\w* ?(\S*)\n(.*?)^\1$", section.split("\n## Good\n")[0])
    paths = [write(f"{heading}/{name or 'example.md'}", text) for _, name, text in fences]
    report = briefc.lint(paths if len(paths) == 1 else heading)
    assert report.files and not report.failures
    return [finding for finding in report.findings if finding.rule == rule]


@pytest.mark.parametrize("rule", RULES)
def test_bad_example_trips_the_rule_at_its_level(rule, write):
    found = findings(rule, "Bad", write)
    assert found
    assert all(finding.severity in page(rule).level and finding.help for finding in found)


@pytest.mark.parametrize("rule", RULES)
def test_good_example_passes(rule, write):
    assert findings(rule, "Good", write) == []


@pytest.mark.parametrize("rule", rule_names())
def test_explain_prints_the_page_and_rules_lists_it(rule, run):
    assert run("explain", rule).stdout.startswith(f"# {rule}\n")
    assert re.search(rf"(?m)^{rule} +(error|warning|info) +\S", run("rules").stdout)


def test_explain_suggests_the_rule_that_was_meant(run):
    result = run("explain", "and-chian")
    assert result.exit_code == 2
    assert "did you mean `and-chain`" in result.stderr
