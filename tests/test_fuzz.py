from pathlib import Path

from fuzzing import exercise, mutations
from hypothesis import given

from briefc.formats.markdown import Document, walk
from briefc.formats.parser import Plain
from briefc.text import Source

EXAMPLES = Path(__file__).parents[1] / "examples"
SEEDS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.rglob("*.md"))]


@given(mutations(SEEDS))
def test_no_input_gives_a_traceback(text):
    exercise(text)


@given(mutations(SEEDS))
def test_the_parsers_short_cut_changes_no_block(monkeypatch, text):
    source = Source("a.md", text)
    quick = list(walk(Document(source).blocks))
    with monkeypatch.context() as patch:
        patch.setattr(Plain, "match", lambda source: False)
        assert list(walk(Document(source).blocks)) == quick
