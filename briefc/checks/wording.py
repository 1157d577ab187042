"""The model's verdicts as findings: score, and-chain, feel-based and missing-evidence."""

from collections.abc import Iterator, Sequence

from briefc.brief import Brief, Criterion
from briefc.checks.context import Context
from briefc.findings import Problem, Severity
from briefc.hints import hint, hint_for_each
from briefc.text import counted, fold
from briefc.wording import Fault

_RULES = {
    "score": "score",
    "chain": "and-chain",
    "feel": "feel-based",
    "no_evidence": "missing-evidence",
}


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    unjudged = []
    for criterion in brief.criteria:
        faults = context.verdicts[criterion.claim].faults
        if faults is None:
            unjudged.append(criterion)
        for fault in faults or ():
            if fault.label == "chain" and criterion.scenario:
                continue  # Its workflow asks for several outcomes in one scenario.
            # After a judge pass it is too late to reword, so wording no longer blocks.
            blocks = fault.certain and not brief.run.judged
            yield _problem(criterion, fault, "error" if blocks else "warning", faults or ())
    if unjudged:
        yield Problem(
            "wording-not-judged",
            "info",
            unjudged[0].text.span(),
            f"The wording of {counted(len(unjudged), 'criterion', 'criteria')} was not judged: "
            "briefc judges English only",
            "Read them yourself for scores, chains, taste words and missing evidence.",
        )


def _problem(
    criterion: Criterion, fault: Fault, severity: Severity, faults: Sequence[Fault]
) -> Problem:
    claim, rule = criterion.claim, _RULES[fault.label]
    marks = tuple(claim.span(start, end) for start, end in fault.spans)
    words = [" ".join(fold(claim[start:end]).split()) for start, end in fault.spans]
    quoted = " and ".join(f'"{word}"' for word in dict.fromkeys(words[:3])) or "its wording"
    name = f"Criterion {criterion.id}"
    if rule == "and-chain":
        span = marks[0]._replace(end=marks[-1].end) if marks else claim.span()
        message = (
            f"{name} puts {len(marks) if len(marks) > 2 else 'several'} claims in one checkbox"
        )
    else:
        span = marks[0] if marks else claim.span()
        message = {
            "score": f"{name} asks for a grade, not pass or fail: {quoted}",
            "feel-based": f"{name} leaves the verdict to taste: {quoted}",
            "missing-evidence": f"{name} does not say what settles it",
        }[rule]
    if rule == "feel-based" and words[1:]:
        help = hint_for_each(rule, words, claim)
    else:
        help = hint(rule, [] if rule == "and-chain" else words, claim)
    return Problem(
        rule, severity, span, message, help, criterion, marks, echoes=_cause(fault, faults)
    )


def _cause(fault: Fault, faults: Sequence[Fault]) -> str | None:
    """The rule whose words also trip this one: mending them mends both."""
    spans = {other.label: other.spans for other in faults}
    if fault.label == "no_evidence":
        return next((_RULES[label] for label in ("score", "feel") if label in spans), None)
    if fault.label == "feel" and "score" in spans:
        graded = spans["score"]
        if all(any(a < end and start < b for a, b in graded) for start, end in fault.spans):
            return "score"
    return None
