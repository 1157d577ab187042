"""Reading words from Markdown and turning marks into spans, without the network."""

import pytest

from briefc.wording import is_english, spans
from briefc.wording.pieces import Vocabulary
from briefc.wording.words import Kind, read_words

PLAIN = 'The page\'s "Save" button runs `make_all *`, fast'


def seen(text: str, terms: tuple[str, ...] = ()) -> list[tuple[str, Kind, bool]]:
    return [(word.text, word.kind, word.glued) for word in read_words(text, terms)]


def claims(marked: str) -> list[str]:
    """The claims of a text in which ¦ stands for the network's mark."""
    text = marked.replace("¦", "")
    starts = [i - marked.count("¦", 0, i) for i, c in enumerate(marked) if c == "¦"]
    words = read_words(text)
    marks = [0.0] * len(words)
    for start in starts:
        marks[next(i for i, word in enumerate(words) if word.end > start)] = 1.0
    return [text[a:b] for a, b in spans.claims(text, words, marks)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            frame.format(PLAIN)
            for frame in (
                "{}.",
                "**{}.**",
                "__{}__",
                "~~{}~~",
                "✅ {} 🚀.",
                "⚠️ {} 👩‍💻",
                ":rocket: {}",
                "[x] {}",
                "AC1: {}",
                "**AC-3.2:** {}",
                "SC-001 {}",
                "Criterion 2 (oracle): {}",
                "Criterion 1 **[ORACLE]**: {}",
                "Oracle: {}",
                "{}. (Oracle)",
                "3. {}",
                "1.2 {}",
                "1️⃣ {}",
                "[AC-1] {}",
                "(AC1) {}",
                "=={}.==",
                "{}.[^1]",
                '<span class="a">{}</span> <!-- note -->',
                "[{}](https://example.com/a_(b))",
                "[{}][note]",
            )
        ),
        "The page’s “Save”\u00a0button&nbsp;runs <code>make_all *</code>, *fast*",
        "The <b>page</b>'s &quot;Save&quot;  button\truns ``make_all *``, fa" + "st\u200b",
    ],
)
def test_decoration_is_invisible(text):
    assert seen(text) == seen(PLAIN)


@pytest.mark.parametrize(
    "text",
    ["P95: under 2 s", "Oracle restarts", "--force overwrites", "99.9% of calls", "S3 holds"],
)
def test_subject_matter_is_not_taken_for_a_label(text):
    assert read_words(text)[0].start == 0


def test_code_and_quotes_are_told_from_prose():
    kinds = [word.kind for word in read_words('fast `fast` "fast"') if word.text == "fast"]
    assert kinds == [Kind.PROSE, Kind.CODE, Kind.QUOTED]


def test_terms_match_whole_words_in_any_case():
    words = read_words("SMART  sync beats smart syncing", ("smart sync", ""))
    assert [word.kind for word in words] == [Kind.TERM, *[Kind.PROSE] * 3]
    assert (words[0].start, words[0].end) == (0, 11)


def test_words_split_into_the_longest_pieces():
    vocabulary = Vocabulary(["[UNK]", "[CLS]", "[SEP]", "cafe", "c", "##s"])
    encoding = vocabulary.encode(read_words("Cafés zz cafe"))
    assert encoding.pieces == [1, 3, 5, 0, 3, 2]
    assert encoding.firsts == [1, 3, 4]


@pytest.mark.parametrize(
    "expected",
    [
        ["`a` exits 0", "`b, c` exists", "--force works"],
        ["**Save** is shown", "it opens **Files**", "[docs](a.md) link to [it](b.md)"],
        ["It sends 5 per second", "nothing is cached yet", "it runs on Node 20+"],
        ["It builds (twice)", 'it prints "ok."', "it stops"],
    ],
)
def test_claims_keep_their_markup_and_lose_their_joints(expected):
    assert claims("{}; ¦{}, and ¦{}.".format(*expected)) == expected


def test_an_aside_in_brackets_is_not_split():
    assert claims("It logs (time, ¦size); second, ¦it stops") == [
        "It logs (time, size)",
        "it stops",
    ]


def test_an_evidence_note_is_no_part_of_the_last_claim():
    assert claims("It builds, ¦it runs, ¦it stops. Evidence: the log.")[-1] == "it stops"


@pytest.mark.parametrize(
    "unit", ["`", "` ``", "[", "](", "<!--", "<a ", "“", "'a ", "_", "- ", "a"]
)
def test_unclosed_markup_hides_no_later_word(unit):
    assert read_words(f"{unit * 20_000} fast")[-1].text == "fast"
    assert is_english(f"{unit * 20_000} and the search is fast")
