"""The splitting rules, given the model's marks by hand: `|` stands where a claim starts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefc.fixing.grammar import Unsafe
from briefc.fixing.splitting import split_chain


def split(marked):
    starts = [found.start() - n for n, found in enumerate(re.finditer(r"\|", marked))]
    return split_chain(marked.replace("|", ""), [0, *starts])


SAFE = {
    "Each bill has a date, and |the index lists totals by month, and |the map shows a pin.": [
        "Each bill has a date.",
        "The index lists totals by month.",
        "The map shows a pin.",
    ],
    "Add paging, |update the manual and |bump the schema.": [
        "Add paging.",
        "Update the manual.",
        "Bump the schema.",
    ],
    "The loader drops empty lines, |the report counts them, and |the manual explains it.": [
        "The loader drops empty lines.",
        "The report counts them (empty lines).",
        "The manual explains it (the loader drops empty lines).",
    ],
    "`a, b; c` exits 0; |`ruff` passes (twice, and cold); |npm installs the package": [
        "`a, b; c` exits 0",
        "`ruff` passes (twice, and cold)",
        "npm installs the package",
    ],
    "The editor keeps the cursor, |saves every field, and |does not reload.": [
        "The editor keeps the cursor.",
        "The editor saves every field.",
        "The editor does not reload.",
    ],
    "The service must log each call, |retry failed calls, and |redact tokens.": [
        "The service must log each call.",
        "The service must retry failed calls.",
        "The service must redact tokens.",
    ],
    "Tests prove that ids are unique, |that dates are sorted, and |that totals match.": [
        "Tests prove that ids are unique.",
        "Tests prove that dates are sorted.",
        "Tests prove that totals match.",
    ],
    "With the network off, the page loads, |the font renders, and |search works.": [
        "With the network off, the page loads.",
        "With the network off, the font renders.",
        "With the network off, search works.",
    ],
    "**Keys:** Tab moves the focus, |Enter opens a row, |**Esc** closes the menu.": [
        "**Keys:** Tab moves the focus.",
        "**Keys:** Enter opens a row.",
        "**Keys:** **Esc** closes the menu.",
    ],
    "The table shows name, size and date, |the footer has a total, and |no row is empty.": [
        "The table shows name, size and date.",
        "The footer has a total.",
        "No row is empty.",
    ],
    "Where a site is locked, the tool shall ask for a key, |re-run the check, and |log a line.": [
        "Where a site is locked, the tool shall ask for a key.",
        "Where a site is locked, the tool shall re-run the check.",
        "Where a site is locked, the tool shall log a line.",
    ],
    "Fonts are embedded, |links are blue, and |pages are numbered.": [
        "Fonts are embedded.",
        "Links are blue.",
        "Pages are numbered.",
    ],
    "Pressing Esc closes the menu, |the README lists the keys, and |all tests pass.": [
        "Pressing Esc closes the menu.",
        "The README lists the keys.",
        "All tests pass.",
    ],
    "Each recipe fits a page, |has a photo, and |states its yield.": [
        "Each recipe fits a page.",
        "Each recipe has a photo.",
        "Each recipe states its yield.",
    ],
    "The suite passes. |The build exits 0. |The logo is blue. Evidence: the CI log.": [
        "The suite passes. Evidence: the CI log.",
        "The build exits 0. Evidence: the CI log.",
        "The logo is blue. Evidence: the CI log.",
    ],
}


@pytest.mark.parametrize("marked", SAFE)
def test_a_safe_chain_becomes_sentences(marked):
    assert split(marked) == SAFE[marked]


def test_plain_clauses_split_without_the_models_marks():
    assert len(split("The form has a title, the list shows 20 rows, and the logo is blue.")) == 3


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        (
            "The menu collapses below 768px, |the table becomes cards, |the logo moves up.",
            "threshold",
        ),
        (
            "Logout clears the token; |the cached files are deleted; |the badge is reset.",
            "what happens in the first",
        ),
        (
            "The page lists the invoices, |shows the total, and |hides the paid ones.",
            "points at another",
        ),
        ("The job exits 1, |the log has a line, or |the page shows a banner.", '"or"'),
        ("The tool never logs keys, |stores tokens, and |sends reports.", '"never"'),
        ("No page loads a font, |sets a cookie, and |calls the API.", '"no"'),
        ("The tool does not log keys, |store tokens, and |send reports.", "sentence"),
        ("The job saves a file, |it has a header, and |the log is empty.", '"it"'),
        ("Each step has a name, |the list is sorted, and |the page shows its value.", '"its"'),
        ("The job builds the site, |uploads the files, and |then clears the cache.", "then"),
        ("The page is blank, |the log is empty, and |the job exits 1 when it is run.", "when"),
        (
            "If the disk is full, the job exits 1; |the log has a line; |the page is blank.",
            "opening",
        ),
        ("Pressing Esc closes the menu, |the draft is kept, and |the page is blank.", "depend"),
        ("A guest uploads a file, |adds a tag, and |completes the order.", "steps"),
        ("One page has a chart, |shows a total, and |links the source.", "one and the same"),
        ("The app shows a list that sorts rows, |hides totals, and |keeps filters.", "inside"),
        ("The API creates, |updates and |deletes orders.", "sentence"),
        ("The table shows name, |size, |date and |owner.", "sentence"),
        ("Clients use one pool, |store version, cache, and lock; |ids are unique.", "ends"),
        ("A test sends a burst, |reads the set, and |asserts the count.", "steps"),
        ("The set is full, |the log is empty, |proving the gap is closed.", "proving"),
        ("Pages are lazy; |jobs are cancelled; |size- and area-capped render depth.", "sentence"),
        ("The list keeps 9 rows, |Up selects the last, and |the log is empty.", '"last"'),
        ("The logo is blue, |the button aborts the call, and |the text stays put.", "depend"),
        ("`GET /a` needs no key, |responses have an id, and |the logo is blue.", "responses"),
        ("The spec has a map, |uses MUST as defined, and |includes a test.", "sentence"),
        ("The logo is blue, |chips wrap at 40px, and |Clear all hides the bar.", "sentence"),
        ("Index built, |7/7 gates, |entry added", "sentence"),
        ("**The logo is blue, |the log is empty**, and |the build passes.", "markup"),
        ("1. Ids are unique 2. |the log is empty 3. |the logo is blue", "numbers of their own"),
        ("The logo is blue, |the clerk sees a list, and |waits over an hour turn red.", "sentence"),
        ("Links can be shared, |expire after a day, and |open a preview.", '"can"'),
        ("The job deploys the site, |waits for the probe, and |runs the suite.", "steps"),
        # A word that only an earlier claim explains.
        ("The wizard finds a printer, |shows its model, and |saves a profile.", '"its"'),
        ("Blanks are dropped, |dates are parsed, and |the log has both totals.", '"both"'),
        ("The list is capped, |the logo is blue, and |the cap is printed.", '"the cap"'),
        ("The page has a price, |the logo is blue, and |the tax is shown below.", '"below"'),
        ("The queue keeps 9 jobs, |drops the oldest, and |logs a warning.", '"oldest"'),
        ("The app warns at one miss, |locks at three, and |logs a line.", '"three"'),
        ("Fees are pooled, |dates are listed, and |the slip shows the amount.", '"amount"'),
        ("The job saves a marker, |resumes from there, and |logs a line.", '"there"'),
        ("The form has a title, |the logo is blue, and |the new owner is named.", '"the new"'),
        ("Bump the runtime, |update the image to match, and |drop the shim.", '"match"'),
        ("The probe warns at 6 hours, |blocks a release at 12, and |logs a line.", '"at ..."'),
        ("The job lists the owners, |sends each a copy, and |logs a line.", '"each"'),
        ("The job saves a file, |logs a line, and |prints how many are left.", '"how many"'),
        ("The job keeps a week, |sends anything older to tape, and |logs a line.", '"older"'),
        ("The menu lists actions, |shows the five most recent, and |has a title.", '"five"'),
        ("The audit reads the code, |compares against rivals, and |writes a note.", "one object"),
        ("The guide defines each term, |gives an example, and |has an index.", '"each"'),
        # A scene that the first claim sets.
        ("The rota is posted, |swaps are recorded, and |the logo is blue.", "only about"),
        ("Each page has a demo, |options are listed, and |the logo is blue.", "only about"),
        ("Kits are checked, |expired items are replaced, and |cards are signed.", "only about"),
        ("Late returns raise a fee, |the loan is closed, and |the desk gets a note.", "the first"),
        ("Rates are fetched at noon, |the total is converted, |the log has a line.", "the first"),
        ("Rows over 1 MB are cut, |the log has a line, and |the badge is red.", "the first"),
        ("The banner is red, |the form stays editable, and |the logo is blue.", "the first"),
        ("`render a.svg` emits 9 layers, |the file has a header, |the log is empty.", "the first"),
        ("The loop stops at `limit`, |reports the cause, and |flushes the log.", "the first"),
        ("The API returns 201 for valid keys, |sets a cookie, and |logs the time.", "for valid"),
        ("Remove `--old`, |migrate the callers, and |add a note.", "about the code"),
        ("Must saves a file, |logs a line, and |exits 0.", "as a sentence"),
        ("The logo is blue (always, |the log is empty, and |the build passes.", "brackets"),
    ],
)
def test_tied_claims_stay_together(marked, reason):
    with pytest.raises(Unsafe, match=reason):
        split(marked)


def test_a_lone_verb_that_the_model_did_not_mark_is_no_claim():
    with pytest.raises(Unsafe, match="as a sentence"):
        split("The job saves a file, |logs a line, and exits.")


CLAUSES = st.builds(
    "{} {} {}".format,
    st.sampled_from(["the page", "each row", "`run --all`", "the **export** job"]),
    st.sampled_from(["has", "shows", "writes", "keeps"]),
    st.sampled_from(["a title", "12 rows (or more)", '"Done, and saved"', "the café's name"]),
)
JOINERS = st.sampled_from([", |", ", and |", "; |", " and |"])


def words(text):
    return [word for word in re.findall(r"\w+", text.lower()) if word != "and"]


@given(CLAUSES, st.lists(st.tuples(JOINERS, CLAUSES), min_size=2, max_size=5))
def test_every_claim_comes_out_word_for_word(first, later):
    parts = split(first + "".join(joiner + clause for joiner, clause in later) + ".")
    clauses = [first, *(clause for _, clause in later)]
    assert [part.lower() for part in parts] == [f"{clause.lower()}." for clause in clauses]


NOISE = st.sampled_from(
    [*",;.:()`|", "**", "and", "or", "that", "when", "must", "only", "it", "exits", "logs a line"]
)


@given(st.lists(st.one_of(CLAUSES, JOINERS, NOISE), min_size=1, max_size=12))
def test_any_text_is_refused_or_loses_and_gains_no_word(pieces):
    marked = " ".join(pieces)
    try:
        parts = split(marked)
    except Unsafe:
        return
    assert set(words(" ".join(parts))) == set(words(marked))
