"""The help fits the underlined words and what they are said of."""

import pytest

from briefc.hints import hint, hint_for_each


@pytest.mark.parametrize(
    ("sentence", "marked", "expected"),
    [
        ("Search is fast.", "fast", "threshold"),
        ("The docs are quick to understand.", "quick", "newcomer"),
        ("Onboarding is intuitive.", "intuitive", "newcomer"),
        ("The guide is readable.", "readable", "reader test"),
        ("The font is readable.", "readable", "16px"),
        ("The code is readable.", "readable", "Name the tool"),
        ("The audio is clear.", "clear", "listening test"),
        ("The images are high quality.", "high quality", "SSIM"),
        ("The answers are high-quality.", "high-quality", "what makes it good"),
        ("The API is well documented.", "well documented", "README.md"),
        ("The text has sufficient contrast.", "sufficient", "4.5 to 1"),
        ("The tone is professional.", "professional", "a reader picks ours"),
        ("The database stays consistent.", "consistent", "row counts"),
        ("The toy is safe for children.", "safe", "Name the harm"),
    ],
)
def test_feel(sentence, marked, expected):
    assert expected in hint("feel-based", [marked], sentence)


def test_only_a_verb_says_that_work_was_done():
    assert "work was done" in hint("missing-evidence", [], "Billing is migrated.")
    assert "work was done" not in hint("missing-evidence", [], "The migration goes ahead.")


def test_each_taste_word_gets_its_own_help():
    help = hint_for_each("feel-based", ["fast", "quick", "intuitive"], "")
    assert help.startswith('For "fast": name a threshold')
    assert 'For "intuitive": name a task' in help and help.count("For ") == 2
    assert hint_for_each("feel-based", ["zesty", "fast"], "").startswith("Name a threshold")
