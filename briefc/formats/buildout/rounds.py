"""Whether `Rounds:`, the Round Log and the ticks tell the same story."""

from collections.abc import Iterator

from briefc.brief import Brief
from briefc.findings import Problem
from briefc.formats.buildout.header import value_span, word
from briefc.formats.buildout.log import HOW_TO_LOG, LAST_ROUND, RoundLog
from briefc.text import counted


def check(brief: Brief, log: RoundLog) -> Iterator[Problem]:
    yield from _too_many(brief, log)
    yield from _count(brief, log)
    yield from _ticks(brief, log)


def _too_many(brief: Brief, log: RoundLog) -> Iterator[Problem]:
    stated, logged = brief.run.rounds or 0, max(log.rounds, default=0)
    if max(stated, logged) > LAST_ROUND:
        yield Problem(
            "too-many-rounds",
            "warning",
            value_span(brief, "Rounds") if stated >= logged else log.rounds[logged],
            f"The run has reached round {max(stated, logged)}, but round {LAST_ROUND} is the last",
            "End the run and report what is unresolved. More work is a new Buildout.",
            subject="",
        )


def _count(brief: Brief, log: RoundLog) -> Iterator[Problem]:
    stated = brief.run.rounds
    if stated is None:
        return
    judged, logged = max(log.judged, default=0), max(log.rounds, default=0)
    ruled = {verdict.round for verdict in log.verdicts}
    silent = [str(n) for n in range(1, min(stated, 99) + 1) if n not in ruled]
    help = "`Rounds:` counts judge passes. "
    if judged > stated:
        fact, help = f"shows a judge pass in round {judged}", f"{help}Write `Rounds: {judged}`."
    elif logged > stated + 1:  # The round under way is not counted until it is judged.
        fact, help = f"reaches round {logged}", f"{help}Log each one, and correct the number."
    elif silent:
        listed = ", ".join(silent) if len(silent) < 5 else f"{', '.join(silent[:3])} and others"
        fact = f"has no judge verdict for round{'s' * (len(silent) > 1)} {listed}"
        help += f"Correct the number, or log each verdict, as in {HOW_TO_LOG}."
    else:
        return
    message = f"The header says `Rounds: {stated}`, but the Round Log {fact}"
    span = value_span(brief, "Rounds")
    yield Problem("rounds-mismatch", "warning", span, message, help, subject="")


def _ticks(brief: Brief, log: RoundLog) -> Iterator[Problem]:
    ticked = [criterion for criterion in brief.criteria if criterion.done]
    is_verified = word(brief.run.status) == "verified"  # Then unearned-verified says it.
    if ticked and not log.verdicts and not is_verified:
        are = counted(len(ticked), "criterion is", "criteria are")
        yield Problem(
            "unjudged-ticks",
            "warning",
            ticked[0].text.span(),
            f"{are} ticked, but the Round Log has no judge verdict",
            f"Only a judge pass ticks a criterion. Untick, or log the pass, as in {HOW_TO_LOG}.",
            subject="",
        )
    if not (last := log.last) or (not last.tally and not last.all_pass):
        return
    count = len(brief.criteria)
    passed = last.tally[0] if last.tally else count
    # A criterion that was dropped after it passed leaves the tally too high.
    all_hold = len(ticked) == count and (last.all_pass if passed > count else is_verified)
    if passed != len(ticked) and not all_hold:
        are = counted(len(ticked), "is", "are")
        yield Problem(
            "tally-mismatch",
            "warning",
            last.span,
            f"The last judge verdict passes {counted(passed, 'criterion', 'criteria')}, "
            f"but {are} ticked",
            "Tick exactly the criteria that the judge passed. If they were judged again, log it.",
            subject="",
        )
