import json
import os
import subprocess
import sys

import pytest

from briefc import examining
from briefc.findings import Edit, Problem
from briefc.fixing import fix
from briefc.references import Renumbering
from briefc.text import Span

CHAIN = (
    "The export writes one row per order, the log reports the row count, "
    "and the README describes the columns."
)
PARTS = [
    "The export writes one row per order.",
    "The log reports the row count.",
    "The README describes the columns.",
]
DRAFT = f"""# Export

**Goal:** An accountant can download a month of orders.

**Misfire:** The file could be empty; Criterion 3 catches that, as do criteria 1–2.

## Acceptance Criteria

- [ ] Criterion 1: (oracle) `make e2e` exits 0.
- [ ] Criterion 2: {CHAIN} <!-- ask about Criterion 3 -->
- [x] Criterion 3: `make test` exits 0.

## Notes

```
Criterion 3
```
"""
MENDED = (
    DRAFT.replace("Criterion 3 catches", "Criterion 5 catches")
    .replace("1–2", "1–4")
    .replace("[x] Criterion 3", "[x] Criterion 5")
    .replace(CHAIN, "{}\n- [ ] Criterion 3: {}\n- [ ] Criterion 4: {}".format(*PARTS))
)


def buildout(header):
    return DRAFT.replace(
        "# Export\n", f"# Export Buildout\n\n{header}\nType: Build\n\n## Summary\n"
    )


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r\n", 3).rstrip("\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("- [", "  *\t["),
    ],
)
def test_it_splits_renumbers_and_keeps_every_other_byte(run, write, saved):
    path = write("a brief é.md", saved(DRAFT))
    path.chmod(0o640)
    first = run("lint", "--fix", path)
    assert path.read_bytes() == saved(MENDED).encode()
    assert (first.exit_code, first.stderr) == (0, "Made 1 fix in 1 file.\n")
    assert path.stat().st_mode & 0o777 == 0o640
    stamp = path.stat().st_mtime_ns
    assert run("lint", "--fix", path).stdout == first.stdout == run("lint", path).stdout
    assert (path.stat().st_mtime_ns, os.listdir()) == (stamp, [path.name])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. {c}\n2. {x}\n", "1. {0}\n2. {1}\n3. {2}\n4. {x}\n"),
        ("1. {c}\n1. {x}\n", "1. {0}\n1. {1}\n1. {2}\n1. {x}\n"),
        ("a) {c}\nb) {x}", "a) {0}\nb) {1}\nc) {2}\nd) {x}"),
        ("{x}\n{c}", "{x}\n{0}\n{1}\n{2}"),
        ("+ {c}\n\n+ {x}\n", "+ {0}\n\n+ {1}\n\n+ {2}\n\n+ {x}\n"),
        (
            "1. **FR-09**: {c}\n2. **FR-10**: {x} Unlike FR-09.\n",
            "1. **FR-09**: {0}\n2. **FR-10**: {1}\n3. **FR-11**: {2}\n"
            "4. **FR-12**: {x} Unlike FR-09, FR-10 and FR-11.\n",
        ),
        (
            "- Criterion 1a: {c}\n- Criterion 1b: {x}\n- Criterion 2: {x}\n",
            "- Criterion 1a: {0}\n- Criterion 1b: {1}\n- Criterion 1c: {2}\n"
            "- Criterion 1d: {x}\n- Criterion 2: {x}\n",
        ),
        (
            "Goal: Orders export.\nOracle: 2\n\n## Acceptance Criteria\n1. {c}\n2. {x}\n",
            "Goal: Orders export.\nOracle: 4\n\n## Acceptance Criteria\n"
            "1. {0}\n2. {1}\n3. {2}\n4. {x}\n",
        ),
        (
            "1. [MISFIRE] {c}\n2. {c}\n",
            "1. [MISFIRE] {0}\n2. [MISFIRE] {1}\n3. [MISFIRE] {2}\n4. {0}\n5. {1}\n6. {2}\n",
        ),
        (
            "- AC1: {c}\n- AC2: {x} See criterion 1.\n",
            "- AC1: {0}\n- AC2: {1}\n- AC3: {2}\n- AC4: {x} See criteria 1, 2 and 3.\n",
        ),
        ("- {w}\n- {x}\n", "- {0}\n- {1}\n- {2}\n- {x}\n"),
    ],
)
def test_each_kind_of_list_keeps_its_style(write, before, after):
    texts = {
        "c": CHAIN,
        "w": CHAIN.replace("log reports", "log\n  reports"),
        "x": "`make` exits 0.",
    }
    path = write("list.md", before.format(**texts))
    fix(path)
    assert path.read_text() == after.format(*PARTS, **texts)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"- (oracle) {CHAIN}\n", "it is the oracle"),
        (f"Goal: Orders export.\nOracle: {CHAIN}\n\n## Criteria\n- {CHAIN}\n", "may be the oracle"),
        (f"- [x] {CHAIN}\n", "it is ticked"),
        (f"- {CHAIN}\n  - in March\n", "nested"),
        (f"- {CHAIN.replace('the README', 'its README')}\n", '"its" points at another claim'),
        (f"- {CHAIN} <!-- briefc: ignore score -- a name -->\n", "suppression"),
        (f"- {CHAIN} <!-- briefc: ignore and-chain -- one check -->\n", ""),
        (buildout("Status: PENDING\nApproved: Yes\nRounds: 0"), "is locked"),
        (buildout("Status: PENDING\nApproved: No\nRounds: 1"), "past drafting"),
    ],
)
def test_what_must_stay_whole_is_left_with_the_reason(run, write, text, note):
    path = write("brief.md", text)
    assert note in run("lint", "--fix", path).stderr
    assert path.read_text() == text


def test_a_disabled_rule_is_not_fixed(write):
    write("briefc.toml", 'ignore = ["and-chain"]\n')
    assert not fix(write("draft.md", DRAFT)).changes


def test_unlocking_a_committed_contract_does_not_free_it(write, git):
    path = write("docs/builds/a.md", buildout("Status: PENDING\nApproved: Yes\nRounds: 0"))
    git.commit()
    write(path, buildout("Status: PENDING\nApproved: No\nRounds: 0"))
    assert not fix(path).changes


def test_a_rules_own_edits_are_applied_unless_locked(write, monkeypatch):
    def check(brief, context):
        if (at := brief.source.text.find("acountant")) >= 0:
            span = Span(brief.source, at, at + 9)
            yield Problem("placeholder", "warning", span, "", "", edits=(Edit(span, "accountant"),))

    monkeypatch.setattr(examining, "CHECKS", (*examining.CHECKS, check))
    path = write("draft.md", DRAFT.replace("accountant", "acountant"))
    assert (fix(path).fixes, path.read_text()) == (2, MENDED)
    locked = buildout("Status: PENDING\nApproved: Yes").replace("accountant", "acountant")
    assert not fix(write("locked.md", locked)).changes


def test_diff_changes_nothing_and_git_applies_it(run, write, git):
    path = write("my docs/draft.md", DRAFT.rstrip("\n").replace("\n", "\r\n"))
    shown = run("lint", "--diff", path)
    assert (shown.exit_code, path.read_text()) == (1, DRAFT.rstrip("\n"))
    git("apply", write("patch", shown.stdout_bytes))
    assert path.read_bytes() == MENDED.rstrip("\n").replace("\n", "\r\n").encode()
    again = run("lint", "--diff", path)
    assert (again.exit_code, again.stdout) == (0, "")


@pytest.mark.parametrize("text", [DRAFT, MENDED])
def test_standard_input_comes_back_on_standard_output(run, text):
    result = run("lint", "--fix", "-", stdin=text)
    assert (result.stdout, "Checked 1 file" in result.stderr) == (MENDED, True)


def test_json_reports_what_remains(run, write):
    report = json.loads(run("lint", "--fix", "--format", "json", write("a.md", DRAFT)).stdout)
    assert report["files"][0]["criteria"] == 5
    assert "and-chain" not in [finding["rule"] for finding in report["findings"]]


def test_a_failed_write_loses_nothing(run, write, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = write("draft.md", DRAFT)
    monkeypatch.setattr(os, "fsync", full)
    result = run("lint", "--fix", path)
    assert (result.exit_code, "no space left" in result.stderr) == (2, True)
    assert (path.read_text(), os.listdir()) == (DRAFT, ["draft.md"])


def test_clean_and_cached_runs_do_not_import_spacy(write):
    paths = [write("clean.md", MENDED), write("tied.md", CHAIN.replace("the README", "its README"))]
    fix(paths[1])
    script = "import sys, briefc.fixing as f; f.fix(sys.argv[1:]); print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, *paths], text=True) == "False\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Criterion #3", "Criterion #4"),
        ("criterion 2.", "criteria 2 and 3."),
        ("Criteria 1 to 3", "Criteria 1 to 4"),
        ("Criteria 1,\n  3 & 4", "Criteria 1,\n  4 & 5"),
        ("Criteria 2/4", "Criteria 2, 3 and 5"),
        ("`Criterion 3`, Task 3, criteria 3%", "`Criterion 3`, Task 3, criteria 3%"),
        ("_Criterion 3_, Criterion **3**", "_Criterion 4_, Criterion **4**"),
        ("**Criterion** 2, Criterion **2**", "**Criteria** 2 and 3, Criteria **2 and 3**"),
        ("Criteria **2** and 4", "Criteria **2, 3 and 5**"),
        ("Criteria 2 and **4**", "Criteria **2, 3 and 5**"),
        ("Criteria **1**–**3**", "Criteria **1**–**4**"),
        ("## Criteria\n\n3. Go", "## Criteria\n\n3. Go"),
    ],
)
def test_references_keep_their_form(before, after):
    assert Renumbering({"2": ["2", "3"], "3": ["4"], "4": ["5"]}).applied(before) == after


@pytest.mark.parametrize(
    ("labels", "mention", "renumbered"),
    [
        ("{}.", "AC3 and AC-3", "AC5 and AC-5"),
        ("{}.", "(AC: 1, 3)", "(AC: 1, 5)"),
        ("- AC{}:", "AC 3, not AC 2", "AC 5, not ACs 2, 3 and 4"),
        ("- AC{}:", "AC2-AC3 or AC1 to AC2 or AC1–3", "AC2-AC5 or AC1 to AC4 or AC1–5"),
        ("- AC-0{}:", "AC-02–AC-03", "AC-02–AC-05"),
        ("{}.", "criterion 3 of the contract", "criterion 5 of the contract"),
        ("{}.", "criterion 3 of the tender", None),
        ("{}.", "criteria 2–3 of ISO 9001", None),
        ("{}.", "WCAG 2.2 Success Criterion 3", None),
        ("{}.", "the RFP's criterion 3", None),
        ("{}.", "WCAG criterion 3", None),
        ("{}.", "all criteria 3 days before launch", None),
        ("- AC{}:", "__AC3__ or AC1/AC3", "__AC5__ or AC1/AC5"),
        ("- AC{}:", "https://x.test/1/AC3, docs/AC3, AC3.md, test_AC3, fix-AC3", None),
        ("- AC{}:", "AC3-results/ on branch AC3-export", None),
        ("- AC{}:", "AC1/3", "AC1/AC5"),
        ("- AC-{}:", "[it](../1/AC-3) and ticket AC-3", None),
    ],
)
def test_mentions_follow_unless_they_are_another_documents(write, labels, mention, renumbered):
    texts = ["(oracle) `make e2e` exits 0.", CHAIN, "`make test` exits 0."]
    listed = "".join(f"{labels.format(n)} {text}\n" for n, text in enumerate(texts, 1))
    path = write("a.md", f"## Acceptance Criteria\n\n{listed}\n## Notes\n\nSee {mention}.\n")
    assert fix(path).fixes == 1
    assert path.read_text().endswith(f"See {renumbered or mention}.\n")


def test_a_word_that_only_looks_like_a_label_stops_a_split_that_would_change_it(write):
    audio = "- The audio track is AC2 encoded.\n"
    text = f"- {CHAIN}\n{audio}"
    result = fix(write("a.md", text))
    assert not result.changes and 'whether "AC2" names a criterion' in result.notes[0]
    path = write("a.md", f"- `make` exits 0.\n{audio}- {CHAIN}\n")
    assert fix(path).fixes == 1 and audio in path.read_text()


@pytest.mark.parametrize(
    "label",
    ["- [AC-{}]", "- (AC{})", "- `AC-{}`:", "- ✅ AC{}:", "- #{}:", "**{}.**", "1.{}", "- {}️⃣"],
)
def test_each_part_gets_a_label_of_its_own(label, write):
    def listed(*texts):
        return "".join(f"{label.format(n)} {text}\n" for n, text in enumerate(texts, 1))

    path = write("a.md", listed(f"(oracle) {CHAIN}", CHAIN, "`make` exits 0."))
    fix(path)
    assert path.read_text() == listed(f"(oracle) {CHAIN}", *PARTS, "`make` exits 0.")


@pytest.mark.parametrize(
    "text",
    [
        f"- `(oracle)` {CHAIN}\n",
        f"## Criteria\n\n- `make` exits 0.\n- {CHAIN}\n\nOracle: the second criterion\n",
        f"## Criteria\n\n- AC1: {CHAIN}\n\nCriterion 1 is the oracle.\n",
        f"Oracle: AC2\n\n## Criteria\n\n1. `make` exits 0.\n2. {CHAIN}\n",
        f"Oracle: criterion 1\n\n## Criteria\n\n- AC-01: {CHAIN}\n",
    ],
)
def test_an_oracle_stays_whole_however_it_is_named(text, write):
    result = fix(write("a.md", text))
    assert not result.changes and "oracle" in result.notes[0]


@pytest.mark.parametrize(
    ("label", "notes"),
    [("- 1.{}", "The export task covers 1.2."), ("{}.", "| Criterion | Test |\n|-|-|\n| 2 | b |")],
)
def test_a_bare_number_that_would_go_stale_stops_a_split(label, notes, write):
    listed = f"{label.format(1)} {CHAIN}\n{label.format(2)} `make` exits 0.\n"
    result = fix(write("a.md", f"## Criteria\n\n{listed}\n## Notes\n\n{notes}\n"))
    assert not result.changes and "names a criterion" in result.notes[0]


def test_rewriting_a_line_keeps_an_autocorrected_comment(write):
    comment = "<!—\n  briefc: ignore score — a name —>"
    text = buildout("Status: PENDING\nApproved: No\nRounds: 0").replace(CHAIN, "It opens.")
    text = text.replace("- [x] Criterion 3: `make test` exits 0.", f"* Criterion 3 - Go. {comment}")
    path = write("a.md", text)
    fix(path)
    assert comment in path.read_text()


def test_nested_lines_move_with_a_number_that_grows_wider(write):
    path = write("a.md", f"8. {CHAIN}\n9. `make` prints:\n   - `done`\n\n   and exits 0.\n")
    fix(path)
    assert path.read_text().endswith("11. `make` prints:\n    - `done`\n\n    and exits 0.\n")


def test_a_diff_names_each_real_file_once_from_the_current_folder(run, write):
    real = write("docs/real.md", DRAFT)
    os.symlink(real, "link.md")
    result = run("lint", "--diff", "link.md", real.resolve())
    assert "Would make 1 fix in 1 file." in result.stderr
    subprocess.run(["git", "apply"], input=result.stdout.encode(), check=True)
    assert real.read_text() == MENDED
