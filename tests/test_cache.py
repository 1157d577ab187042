"""The cache may save time; it may never change a result."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import briefc
from briefc import cache

EXAMPLE = Path(__file__).parents[1] / "examples/docs/builds/2027-01-02-offline-search.md"
WEAK = "- The design is beautiful.\n- It loads in TBD ms.\n"
EDITS = [
    ("[ ]", "[x]"),
    ("[x]", "[ ]"),
    ("(oracle) ", ""),
    ("exits 0", "works nicely"),
    ("PENDING", "VERIFIED"),
    ("Approved: Yes", "Approved: No"),
    ("Rounds: 1", "Rounds: 0"),
    ("\n", "\r\n"),
    ("## Summary", "\n\n## Summary"),
    ("300", "TBD"),
]
SETTINGS = ["", 'ignore = ["feel-based"]', 'terms = ["nicely"]', "size.criteria = [1, 2]"]


def database():
    return Path(cache.cache_folder(), "results.sqlite")


@given(st.lists(st.sampled_from([*EDITS, *SETTINGS, "commit"]), min_size=1, max_size=4))
def test_cached_and_uncached_runs_agree_across_edits(git, write, steps):
    text = EXAMPLE.read_text(encoding="utf-8")
    for step in steps:
        if isinstance(step, tuple):
            text = text.replace(*step, 1)
        elif step == "commit":
            git.commit()
        else:
            write("briefc.toml", step)
        path = write("docs/builds/a.md", text)
        assert briefc.lint(path) == briefc.lint(path) == briefc.lint(path, cache=False)


def tamper(path):
    with sqlite3.connect(path) as connection:
        connection.execute("UPDATE results SET value = replace(value, 'error', 'info')")


@pytest.mark.parametrize(
    "damage",
    [
        tamper,
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: (path.unlink(), path.mkdir()),
        lambda path: path.chmod(0o400),
    ],
    ids=["tampered", "overwritten", "truncated", "a folder", "read-only"],
)
def test_a_damaged_cache_changes_nothing(damage, write):
    clean = briefc.lint(write("a.md", WEAK))
    damage(database())
    assert briefc.lint("a.md") == briefc.lint("a.md") == clean


def test_concurrent_runs_agree(write):
    paths = [write(f"{n}.md", f"{WEAK}- `make {n}` exits 0.") for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(briefc.lint, paths)) == [briefc.lint(p, cache=False) for p in paths]


def test_it_is_bounded_and_keeps_the_newest(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 100_000)
    for n in range(40):
        with cache.Cache() as store:
            store.put(store.key(str(n)), "x" * 10_000)
    assert database().stat().st_size <= 100_000
    with cache.Cache() as store:
        assert store.get(store.key("39")) and not store.get(store.key("0"))


def test_nothing_is_written_to_the_project_or_with_no_cache(write, monkeypatch):
    briefc.lint(write("a.md", WEAK), cache=False)
    assert not database().exists()
    monkeypatch.setenv("XDG_CACHE_HOME", ".cache")
    briefc.lint("a.md")
    assert os.listdir() == ["a.md"] and database().exists()
