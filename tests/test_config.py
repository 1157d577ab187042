"""A team's settings, own rules and suppressions."""

import pytest

import briefc

LIST = "## Criteria\n- (oracle) `make` exits 0.\n- The design is beautiful.\n"
RULES = """\
[[rule]]
name = "no-should"
message = "`{match}` makes the criterion optional"
help = "State what is true."
severity = "error"
patterns = [[{LOWER = {IN = ["should", "may"]}}, {LOWER = "not", OP = "?"}]]
unless = [[{LOWER = "rfc"}]]
"""


def levels(path="a.md", **options):
    return {finding.rule: finding.severity for finding in briefc.lint(path, **options).findings}


@pytest.mark.parametrize(
    ("name", "table"), [("briefc.toml", ""), ("pyproject.toml", "[tool.briefc]\n")]
)
def test_select_and_severity(name, table, write):
    write("deep/a.md", LIST)
    write(name, f'{table}select = ["feel-based"]\nseverity = {{feel-based = "info"}}\n')
    assert levels("deep/a.md") == {"feel-based": "info"}


def test_the_nearest_settings_win_and_config_overrides_them(write):
    write("deep/a.md", LIST)
    write("briefc.toml", 'select = ["feel-based"]')
    write("deep/pyproject.toml", '[project]\ndependencies = ["briefc"]')
    assert set(levels("deep/a.md")) == {"feel-based"}
    write("deep/briefc.toml", 'select = ["criteria-count"]')
    assert set(levels("deep/a.md")) == {"criteria-count"}
    assert set(levels("deep/a.md", config="briefc.toml")) == {"feel-based"}


def test_ignore_and_size(write):
    write("a.md", LIST)
    write("briefc.toml", 'ignore = ["feel-based", "missing-evidence"]\nsize.criteria = [1, 2]')
    assert levels() == {}


@pytest.mark.parametrize(
    "pattern", ["old", "old/", "plans/old", "**/old/*.md", "2019-*", "/plans/old/**"]
)
def test_exclude_applies_to_found_files_only(pattern, write):
    write("plans/a.md", LIST)
    write("plans/old/2019-a.md", LIST)
    write("briefc.toml", f'exclude = ["{pattern}"]')
    assert [file.path for file in briefc.lint(".").files] == ["plans/a.md"]
    assert briefc.lint("plans/old/2019-a.md").files


@pytest.mark.parametrize(
    ("pattern", "checked"),
    [("plans/*.md", ["plans/old/b.md"]), ("plans/**/*.md", []), ("plans/**.md", []), ("*.md", [])],
)
def test_only_two_stars_cross_folders(pattern, checked, write):
    write("plans/a.md", LIST)
    write("plans/old/b.md", LIST)
    write("briefc.toml", f'exclude = ["{pattern}"]')
    assert [file.path for file in briefc.lint(".").files] == checked


def test_keys_beside_a_tool_table_count_too(write):
    write("a.md", LIST)
    write("briefc.toml", 'select = ["feel-based"]\n[tool.briefc]\nseverity.feel-based = "info"')
    assert levels() == {"feel-based": "info"}


def test_a_capital_in_a_lower_pattern_still_matches(write):
    write("a.md", "- `make` should exit 0.")
    write("r.toml", RULES.replace('"should"', '"Should"'))
    write("briefc.toml", 'rule-files = ["r.toml"]')
    assert "no-should" in levels()


def test_terms_are_names(write):
    write("a.md", "- The response is elegant and has status 200.")
    assert "feel-based" in levels()
    write("briefc.toml", 'terms = ["elegant"]')
    assert "feel-based" not in levels()


def test_custom_rule(run, write):
    write("briefc.toml", 'rule-files = ["team/rules.toml"]\nselect = ["no-should"]')
    write("team/rules.toml", RULES)
    write("a.md", "- It\n  should not crash.\n- `should` is a flag.\n- It may retry, by the RFC.\n")
    (finding,) = briefc.lint("a.md").findings
    assert finding[1:8] == (2, 3, 2, 13, "no-should", "error", "1")
    assert finding.message == "`should not` makes the criterion optional"
    assert "no-should" in run("rules").stdout
    assert "State what is true." in run("explain", "no-should").stdout
    write("team/rules.toml", RULES.replace('"error"', '"info"'))
    assert levels() == {"no-should": "info"}


@pytest.mark.parametrize(
    ("settings", "rules", "message"),
    [
        ("ignor = []", "", "briefc.toml: unknown key `ignor`; did you mean `ignore`?"),
        ("size.critera = [1, 2]", "", "size: unknown key `critera`; did you mean `criteria`?"),
        ('ignore = ["feel"]', "", "unknown rule `feel`; did you mean `feel-based`?"),
        ('severity.scor = "info"', "", "did you mean `score`?"),
        ('severity.score = "warn"', "", "did you mean `warning`?"),
        ('severity.score = "off"', "", "`ignore` turns a rule off"),
        ("criteria = [1, 2]", "", "did you mean `size.criteria`?"),
        ("size = 3", "", "size: input should be a table"),
        ('select = ["ALL"]', "", "unknown rule `ALL`; choose from"),
        ("size.tasks = [7, 3]", "", "size.tasks: give the fewest and the most"),
        ('select = "score"', "", "select: input should be a valid list"),
        ("select = [", "", "is not valid TOML"),
        ('model = "nowhere"', "", "nowhere"),
        ('rule-files = ["gone.toml"]', "", "gone.toml: no such file"),
        ('rule-files = ["r.toml"]', RULES.replace("patterns", "pattern"), "mean `patterns`?"),
        ('rule-files = ["r.toml"]', RULES.replace("LOWER", "LEMMA"), "needs a trained pipeline"),
        ('rule-files = ["r.toml"]', RULES.replace("LOWER", "LOWR"), "did you mean `lower`?"),
        ('rule-files = ["r.toml"]', RULES.replace('"rfc"', '{REGEX = "("}'), "cannot be compiled"),
        ('rule-files = ["r.toml"]', RULES.replace("{IN", "{INN"), "did you mean `in`?"),
        ('rule-files = ["r.toml"]', RULES.replace("no-should", "score"), "already a rule"),
    ],
    ids=range(20),
)
def test_mistakes_are_named(settings, rules, message, run, write):
    write("briefc.toml", settings)
    write("r.toml", rules)
    result = run("lint", write("a.md", LIST))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_mistyped_table_is_named_but_another_tools_is_not(run, write):
    write("a.md", "- (oracle) `make` exits 0.")
    write("pyproject.toml", '[tool.breifc]\nignore = ["score"]')
    assert "`[tool.breifc]`; did you mean `[tool.briefc]`?" in run("lint", "a.md").stderr
    write("pyproject.toml", '[tool.briefcase]\nexclude = ["a"]\n[tool.brief]\nwidth = 3')
    assert run("lint", "a.md").exit_code == 0


@pytest.mark.parametrize(
    ("typed", "matched"),
    [
        ("should not", "should not"),
        ("**should** not", "should** not"),
        ("should [not](a.md)", "should [not"),
        ("should ✅ not", "should ✅ not"),
        ("should \t not", "should \t not"),
        ("should `x` not", "should"),
        ("should [follow](https://x.example/may/rfc)", "should"),
    ],
)
def test_markup_does_not_hide_a_phrase_from_a_custom_rule(typed, matched, write):
    write("briefc.toml", 'rule-files = ["r.toml"]\nselect = ["no-should"]')
    write("r.toml", RULES)
    line = f"- It {typed} crash."
    (finding,) = briefc.lint(write("a.md", line)).findings
    assert line[finding.column - 1 : finding.end_column - 1] == matched
    assert "*" not in finding.message and "[" not in finding.message


def test_a_custom_rule_can_match_decoration(write):
    write("briefc.toml", 'rule-files = ["r.toml"]\nselect = ["no-should"]')
    write("r.toml", RULES.replace('"may"', '"✅"'))
    write("a.md", "- It runs ✅")
    assert levels() == {"no-should": "error"}


COMMENT = "<!-- briefc: ignore feel-based, missing-evidence -- the client rules on it -->"


@pytest.mark.parametrize(
    "criterion",
    [
        f"- The design is beautiful. {COMMENT}",
        f"- The design is beautiful.\n  {COMMENT}",
        f"{COMMENT}\n- The design is beautiful.",
    ],
)
def test_a_comment_suppresses_and_never_reaches_an_export(criterion, write):
    write(
        "a.md", f"Goal: Ship.\n## Criteria\n- (oracle) `make` exits 0.\n{criterion}\n- It is sleek."
    )
    found = {(f.criterion, f.rule) for f in briefc.lint("a.md").findings if f.criterion}
    assert ("3", "feel-based") in found and {criterion for criterion, _ in found} == {"3"}
    for target in ("generic", "buildout", "json"):
        assert "<!--" not in briefc.render("a.md", target, force=True)


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("ignore score -- no longer", "has no `score` finding"),
        ("ignore feel-based", "gives no reason"),
        ("ignore feel-based missing-evidence", "needs a comma before `missing-evidence`"),
        ("ignore feel-based score -- why", "needs a comma before `score`"),
        ("ignore feel-basd -- why", "did you mean `feel-based`?"),
        ("ignore missing-oracle -- why", "cannot be suppressed"),
        ("please be quiet", "not a suppression"),
    ],
)
def test_a_wrong_comment_is_reported_and_suppresses_nothing(comment, message):
    findings = briefc.lint_text(f"- The design is beautiful. <!-- briefc: {comment} -->").findings
    assert any(message in finding.message for finding in findings)
    assert any(finding.rule == "feel-based" for finding in findings)


@pytest.mark.parametrize(
    ("opening", "closing", "rules"),
    [
        ("<!--", "—>", set()),
        ("<!—", "—>", set()),
        ("<!--", "→", set()),
        ("<!--", "\n  and more -->", set()),
        ("<!--", "", {"feel-based", "missing-evidence", "invalid-suppression"}),
        ("<!--", "\n  and picky", {"feel-based", "missing-evidence", "invalid-suppression"}),
        ("<!--", ">", {"feel-based", "missing-evidence", "invalid-suppression"}),
    ],
)
def test_a_mistyped_comment_neither_leaks_nor_hides_criteria(opening, closing, rules, write):
    comment = f"{opening} briefc: ignore feel-based, missing-evidence — picky → no {closing}"
    listed = f"- The design is beautiful. {comment}\n- (oracle) `make` exits 0. <!-- ask -->\n"
    write("a.md", f"Goal: Ship.\n## Criteria\n{listed}")
    assert {f.rule for f in briefc.lint("a.md").findings if f.criterion} == rules
    exported = briefc.render("a.md", "generic", force=True)
    assert "picky" not in exported and "`make` exits 0." in exported


def test_a_comment_on_its_own_lines_may_hold_a_list(write):
    comment = "<!-- briefc: ignore feel-based -- two reasons:\n\n- picky\n- late\n-->"
    write("a.md", f"Goal: Ship.\n## Criteria\n{comment}\n- The design is beautiful.\n")
    assert "feel-based" not in levels()
    assert "picky" not in briefc.render("a.md", "generic", force=True)
