from pathlib import Path

from fuzzing import exercise, mutations
from hypothesis import given

EXAMPLES = Path(__file__).parents[1] / "examples"
SEEDS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.rglob("*.md"))]


@given(mutations(SEEDS))
def test_no_input_gives_a_traceback(text):
    exercise(text)
