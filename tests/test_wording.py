"""The wording model through its public functions, with the bundled weights."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briefc.wording import ModelError, is_english, judge, model_id
from briefc.wording.folder import BUNDLED, FILES, THRESHOLDS, VOCABULARY

CHAIN = "Every row has a currency, the summary lists totals by region, and the chart shows 2 years."
FEEL = "The onboarding is intuitive."
SCORE = "Reviewers rate the guide at least 4 out of 5."
SOUND = "`make test` exits 0."


def labels(text: str, **options) -> set[str]:
    return {fault.label for fault in judge([text], **options)[0]}


def underlined(text: str, label: str, **options) -> list[str]:
    (fault,) = (fault for fault in judge([text], **options)[0] if fault.label == label)
    return [text[start:end] for start, end in fault.spans]


def python(code: str, **environment: str) -> str:
    inherited = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=inherited | environment | {"PYTHONPATH": str(BUNDLED.parents[2])},
        capture_output=True,
        text=True,
        check=True,
    )
    assert not done.stderr
    return done.stdout.strip()


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return Path(shutil.copytree(BUNDLED, tmp_path / "own model"))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (SCORE, "score"),
        ("The port is mostly complete.", "score"),
        (CHAIN, "chain"),
        ("Scan the photos, rename the folder, send the proofs.", "chain"),
        (FEEL, "feel"),
        ("The page has a clean design.", "feel"),
        ("Users can manage their projects.", "no_evidence"),
    ],
)
def test_finds_each_fault(text, label):
    assert label in labels(text)


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        "`npm test` passes on a clean checkout.",
        "Lighthouse score is at least 90.",
        "The table shows name, size, date and owner.",
        "The page loads fast (under 200 ms).",
        'The banner reads "Beautiful and intuitive".',
        "Our pricing page and the rival's, captured at 1280px and printed without logos, "
        "and a reader given no context picks ours.",
    ],
)
def test_passes_sound_criteria_that_look_faulty(text):
    assert labels(text) == set()


def test_underlines_the_deciding_words():
    assert underlined("✅ The **onboarding** is _intuitive_.", "feel") == ["intuitive"]
    assert underlined("Error messages are user-friendly.", "feel") == ["user-friendly"]
    assert underlined("The port is mostly complete.", "score")[0].startswith("mostly")
    assert underlined("Users can manage their projects.", "no_evidence") == []


def test_underlines_each_claim_without_its_joint():
    assert underlined(CHAIN, "chain") == [
        "Every row has a currency",
        "the summary lists totals by region",
        "the chart shows 2 years",
    ]


@pytest.mark.parametrize("text", [FEEL, SCORE, CHAIN])
@pytest.mark.parametrize("frame", ["**{}**", "✅ AC2: {} (oracle)", "[{}](https://example.com/a)"])
def test_decoration_changes_no_probability(text, frame):
    plain, decorated = judge([text, frame.format(text.rstrip("."))])
    assert [fault[:3] for fault in plain] == [fault[:3] for fault in decorated]


def test_a_term_is_a_name():
    text = "The Files page lists folders in elegant mode."
    assert "feel" not in labels(text, terms=["Elegant Mode"])
    assert underlined("Smart sync is intuitive.", "feel", terms=["smart sync"]) == ["intuitive"]


def test_a_verdict_ignores_neighbours_and_threads():
    texts = [FEEL, SOUND, CHAIN, SCORE] * 20
    done: list[int] = []
    assert judge(texts, on_progress=done.append) == [judge([text])[0] for text in texts]
    assert sum(done) == len(texts)


def test_a_fault_past_the_first_window_is_found():
    columns = ", ".join(f"column {n}" for n in range(300))
    text = f"The table has {columns}, and the layout looks elegant."
    assert underlined(text, "feel") == ["elegant"]


CONCRETE = [
    "With the staging database restored from the snapshot of 1 April",
    "the export writes one row per invoice to `out/march.csv`",
    "the header lists id, date, total and region",
    "every total has two decimals",
    "the job exits 0 within 90 s",
    "the log reports 4,120 rows",
]


@pytest.mark.parametrize("repeats", [1, 2, 5])
@pytest.mark.parametrize("place", [1, 3, 30])
@pytest.mark.parametrize(
    ("clause", "label", "word"),
    [
        ("the preview is fast", "feel", "fast"),
        ("reviewers rate the layout at least 4 out of 5", "score", "4 out of 5"),
    ],
)
def test_concrete_clauses_do_not_drown_a_faulty_one(clause, label, word, place, repeats):
    clauses = CONCRETE * repeats
    clauses.insert(place, clause)
    assert word in underlined(", ".join(clauses), label)[0]


@pytest.mark.parametrize(
    "frame",
    [
        "The preview is fast. {}. Fast means under 200 ms.",
        "{}, and the preview is fast, with a p95 under 200 ms.",
    ],
)
def test_a_long_criterion_may_pin_its_word_down_elsewhere(frame):
    assert "feel" not in labels(frame.format(", ".join(CONCRETE)))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text() | st.lists(st.sampled_from([*CHAIN.split(), *'`*_[]()"-;', "nice"])).map(" ".join))
def test_spans_lie_in_order_inside_any_text(text):
    for fault in judge([text])[0]:
        edges = [0, *(edge for span in fault.spans for edge in span), len(text)]
        assert edges == sorted(edges)


def test_nothing_heavy_is_imported_before_there_is_text():
    code = (
        "import sys, briefc.wording as w; w.judge([]); w.model_id(); w.is_english('Tests pass');"
        "print({'numpy', 'onnxruntime', 'spacy', 'torch', 'pydantic'} & set(sys.modules))"
    )
    assert python(code) == "set()"


def test_judging_leaves_no_telemetry_file(tmp_path):
    places = ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR")
    home = tmp_path / "empty"
    home.mkdir()
    python(f"import briefc.wording as w; w.judge([{FEEL!r}])", **dict.fromkeys(places, str(home)))
    assert list(home.iterdir()) == []


def test_another_folder_brings_its_own_thresholds(folder):
    before = model_id(folder)
    assert before == model_id(folder)
    assert "feel" in labels(FEEL, model=folder)
    thresholds = json.loads((folder / THRESHOLDS).read_text())
    thresholds["feel"] = {"warning": 2, "error": 2}
    (folder / THRESHOLDS).write_text(json.dumps(thresholds))
    assert model_id(folder) != before
    assert "feel" not in labels(FEEL, model=folder)


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("damage", ["missing", "empty", "cut short"])
def test_a_damaged_folder_is_named_with_the_file(folder, file, damage, capfd):
    path = folder / file
    if damage == "missing":
        path.unlink()
    else:
        os.truncate(path, 0 if damage == "empty" else path.stat().st_size // 2)
    with pytest.raises(ModelError) as raised:
        judge([FEEL], model=folder)
    assert str(folder) in str(raised.value)
    assert file in str(raised.value)
    assert capfd.readouterr() == ("", "")


def test_a_vocabulary_that_is_not_text_is_refused(folder):
    (folder / VOCABULARY).write_bytes(b"\xff\xfe")
    with pytest.raises(ModelError, match=VOCABULARY):
        judge([FEEL], model=folder)


@pytest.mark.parametrize(
    "text",
    [
        "La página de inicio carga en menos de dos segundos.",
        "Die Startseite lädt in weniger als zwei Sekunden.",
        "Alle Tests laufen ohne Fehler durch.",
        "Tous les tests passent avec `make test`.",
        "O relatório mostra o total por região.",
        "Ogni riga della tabella ha una valuta.",
        "Главная страница загружается за две секунды.",
        "`npm test` がすべて成功する",
        "API 返回 200 状态码",
        "모든 테스트가 통과한다",
    ],
)
def test_other_languages_are_not_english(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Fast.",
        "p95 < 200 µs",
        "`de_DE` and `es` locales load",
        'Banner reads "La página no está disponible en este momento"',
        "Searching for 東京 returns the Tokyo office.",
        "Café résumé upload works",
        "Los Angeles, Las Vegas, El Paso listed",
        "Locales en, de, es, da are listed in the menu.",
    ],
)
def test_terse_or_quoting_english_is_english(text):
    assert is_english(text)
