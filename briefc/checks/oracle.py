from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.checks.placeholders import is_placeholder
from briefc.findings import Problem


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    oracles = brief.oracles
    for extra in oracles[1:]:
        yield Problem(
            "several-oracles",
            "error",
            extra.text.span(),
            f"Criterion {extra.id} is marked as the oracle, and so is criterion {oracles[0].id}",
            "Keep `(oracle)` on the one criterion that shows the outcome is real.",
            extra,
        )
    if oracles or not brief.criteria:
        return
    first = brief.criteria[0]
    opening = first.span.source.text[first.span.start : first.text.span().start]
    example = f"`{' '.join([*opening.replace('**', '').split(), '(oracle)'])} ...`"
    if brief.oracle and not is_placeholder(brief.oracle):
        yield Problem(
            "missing-oracle",
            "warning",
            brief.oracle.span(),
            "The summary names an oracle, but no criterion is marked as it",
            f"Type `(oracle)` before the text of the criterion that tests this, as in {example}.",
        )
    else:
        yield Problem(
            "missing-oracle",
            "error",
            brief.criteria_heading or first.text.span(),
            "No criterion is marked as the oracle",
            "Choose the one that shows the outcome is real, not that work was done, and type "
            f"`(oracle)` before its text, as in {example}.",
        )
