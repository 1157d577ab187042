"""What the text alone settles about the contract as a whole: goal, oracle, misfire and tasks."""

import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.placeholders import is_placeholder
from briefc.references import find_references, without_stem
from briefc.reviewing import rewording
from briefc.reviewing.issues import Issue, Severity, quoting
from briefc.reviewing.stems import stems
from briefc.text import Text, fold, gist, prose
from briefc.wording import is_english

_UNIT = (
    r"(?:%|×|(?:percent|x|[mµn]?s|secs?|(?:milli)?seconds?|min(?:ute)?s?|hours?|[kmgt]i?b|bytes?"
    r"|fps|rps|qps|words?)\b)"
)
_QUANTITY = (
    r"(?:latency|size|memory|costs?|time|throughput|footprint|weight|coverage|accuracy|performance"
    r"|error rate|usage|bill|duration)"
)
_MEASURABLE = re.compile(
    r"(?i)\b(?:faster|quicker|cheaper|speed(?:s|ing)? up|speedup|twice as \w+|halves?\b"
    r"|(?:loads?|runs?|starts?|responds?|builds?|is|are) (?:fast|quickly|instantly)\b(?!-)"
    r"|makes? (?:[\w-]+ ){1,4}fast\b(?!-)|(?:less|fewer) (?:memory|time|bytes|cpu|queries|requests)"
    r"|(?:reduce|cut|lower|shrink|decrease|increase|raise|improve|optimi[sz]e|double|smaller)s?"
    rf" (?:[\w'-]+ ){{0,4}}{_QUANTITY}\b"
    r"|\d{1,9} (?:\w+ ){1,2}(?:per|a) (?:second|minute|hour)\b"
    rf"|(?:under|below|within|less than|at most|at least|by) \d[\d.,]{{0,9}} ?{_UNIT})"
)
_NUMBER = r"(?:[$€£]?\d|(?:one|two|three|four|five|ten|half|twice)\b)"
_MEASURED = re.compile(
    rf"(?i)\d ?-?{_UNIT}|[$€£]\d|[<>≤≥]=? ?\d|\b(?:under|below|above|over|within|than"
    rf"|at most|at least|exceeds?|up to|by) (?:an? )?`?{_NUMBER}"
    r"|\d (?:\w+ ){0,2}(?:or (?:less|fewer|more)|per \w)"
    r"|\b(?:faster|slower|smaller|larger|lower|higher|less|fewer|more)(?: \w+){0,2} than\b"
    r"|\b(?:half|twice|a (?:third|quarter|second))\b"
)
_THING = r"(?:[\w'-]+ ){0,2}[\w'-]+"
_VAGUE = re.compile(
    rf"(?:make {_THING} (?:better|nicer|good|great|work|awesome|cleaner|prettier"
    r"|(?:more|less) [\w-]+)"
    r"|(?:improve|enhance|polish|tidy up|clean up|work on|look into|sort out|better) "
    rf"{_THING}|(?:clean|tidy) {_THING} up|optimi[sz]e \w+"
    r"|(?:fix|do|finish|handle|update) (?:it|this|that"
    r"|(?:the |some )?(?:(?:\w+ )?stuff|things?|bugs|rest|work))"
    r"|misc\w*(?: \w+)?|various \w+|as needed|see above)!?"
)
_UNCAUGHT = (
    r"\b(?:no criterion|none of the criteria|nothing) (?:\w+ )?(?:catch|cover|guard)"
    r"|\bnot (?:caught|covered) by any"
)
_CITES = r"\b(?:oracle|catch|caught|guard)"
_SENTENCE = 8  # words; a title this long is its own objective
_CHECKS = r"(?:test(?:s| suite)?|suite|build|lint(?:er|ing)?|ci|type.?check(?:s|er)?|checks)"
_PROXY = re.compile(
    rf"(?:(?:all|the|existing|unit|new|full|whole|npm|cargo|make|run|pytest|and|{_CHECKS}),? )+"
    r"(?:still )?(?:pass(?:es)?|succeeds?|exits? (?:with )?0|(?:is|are) (?:green|clean)"
    r"|reports? no (?:errors|failures))|the (?:code|change|pr|pull request) is (?:merged|committed)"
)


def contract_issues(brief: Brief) -> Iterator[Issue]:
    yield from _goal_issues(brief)
    yield from _oracle_issues(brief)
    yield from _misfire_issues(brief)
    yield from _task_issues(brief)


def _goal_issues(brief: Brief) -> Iterator[Issue]:
    if not (goal := brief.goal):
        return
    measurable = _MEASURABLE.search(prose(goal))
    is_topic = re.fullmatch(r"(?:the )?[a-z]+|.*\?", gist(goal))
    if is_topic or (_VAGUE.fullmatch(gist(goal)) and not re.search(r"\d", goal)):
        why = "It gives a topic or a direction, so nobody can tell when the work is done."
        title = "The goal names no end state"
        yield Issue(
            "must_fix", "goal_clarity", title, quoting(goal, why), rewording.GOAL, goal.span()
        )
    claims = [fold(criterion.claim) for criterion in brief.criteria]
    if measurable and claims and all(is_english(c) and not _MEASURED.search(c) for c in claims):
        yield Issue(
            "should_fix",
            "criteria_coverage",
            f'The goal can be measured ("{measurable[0]}"), but no criterion is a measurement',
            quoting(goal, "Work that gains nothing measurable could pass every criterion."),
            f"- [ ] Criterion {len(claims) + 1}: `___` (a command) reports ___ (the quantity) at "
            "___ (the limit) or better, on ___ (the input or load).",
            goal.span(),
        )


def _oracle_issues(brief: Brief) -> Iterator[Issue]:
    # Where the goal is itself a green build, that is no proxy.
    if not brief.goal or re.search(rf"(?i)\s{_CHECKS}\b|^tests?\b|compil|flak|upgrad", brief.goal):
        return
    for oracle in brief.oracles:
        if _PROXY.fullmatch(gist(oracle.claim)):
            yield Issue(
                "should_fix",
                "oracle_missing",
                f"The oracle, criterion {oracle.id}, is a proxy",
                quoting(oracle.claim, "Passing checks show that work was done, not the outcome."),
                f"- [ ] Criterion {oracle.id}: (oracle) {rewording.SIGNAL}",
                oracle.text.span(),
            )


def _misfire_issues(brief: Brief) -> Iterator[Issue]:
    if not (misfire := brief.misfire) or not brief.criteria:
        return
    ids = [criterion.id for criterion in brief.criteria]
    # "Criterion 2" may stand for 2a and 2b, or for AC-2.
    numbers = {_number(name) for name in ids}
    # "C9" is a criterion, but "C99" is a language.
    short = [] if re.search(r"\bC\d\d", misfire) else ["C1"]
    mentions = list(find_references(fold(misfire), labels=[*ids, *short]))
    stale = {
        mention: names
        for mention in mentions
        if (names := [n for n in mention.ids if n not in ids and without_stem(n) not in numbers])
    }
    if stale:
        missing = ", ".join(dict.fromkeys(name for names in stale.values() for name in names))
        blanks = [(mention.start, mention.end, "Criterion ___") for mention in stale]
        yield Issue(
            "must_fix",
            "misfire_uncaught",
            f"The misfire relies on criterion {missing}, which does not exist",
            quoting(misfire, f"The criteria are {', '.join(ids)}."),
            rewording.misfire(rewording.spliced(misfire, blanks)),
            misfire.span(),
        )
    elif not mentions and not is_placeholder(misfire):
        yield from _uncited(misfire, brief)


def _uncited(misfire: Text, brief: Brief) -> Iterator[Issue]:
    """A misfire that names no criterion, where its words rule out that one catches it."""
    severity: Severity = "should_fix"
    plain, fix = gist(misfire), rewording.misfire(f"{misfire} Criterion ___ catches that.")
    tested = stems(" ".join(criterion.claim for criterion in brief.criteria))
    if re.fullmatch(r"n/a|nothing|none(?: \w+)?", plain):
        title, fix = "The misfire names no way to go wrong", rewording.misfire()
    elif re.search(_UNCAUGHT, plain):
        severity, title = "must_fix", "The misfire says that no criterion catches it"
        fix = f"- [ ] Criterion {len(brief.criteria) + 1}: {rewording.CHECK}"
    elif is_english(plain) and not re.search(_CITES, plain) and tested.isdisjoint(stems(plain)):
        severity, title = "suggestion", "The misfire does not say which criterion catches it"
    else:
        return
    why = "Some criterion has to fail when the misfire happens."
    yield Issue(severity, "misfire_uncaught", title, quoting(misfire, why), fix, misfire.span())


def _number(name: str) -> str:
    return re.split(r"\D", without_stem(name))[0]


def _task_issues(brief: Brief) -> Iterator[Issue]:
    for task in brief.tasks:
        title, objective = gist(task.title), gist(task.objective or "")
        fix = f"### Task {task.id}: {task.title}\n\n{rewording.OBJECTIVE}"
        if is_placeholder(task.title) or (task.objective and is_placeholder(task.objective)):
            continue  # Lint has reported it.
        if _PROXY.fullmatch(re.sub(r"^(?:ensure|make sure|verify|confirm) (?:that )?", "", title)):
            fault, why = "is a criterion", "It says what must be true, not what to build."
            fix = f"- [ ] Criterion {len(brief.criteria) + 1}: `___` (the command) exits 0."
        elif not objective and brief.format == "buildout" and len(title.split()) < _SENTENCE:
            fault, why = "has no objective", "A title alone does not say when the task is done."
        elif _VAGUE.fullmatch(objective or title) or objective == title:
            fault, why = "is too vague to start", "It does not say what will exist afterwards."
        else:
            continue
        text = task.objective if task.objective and "vague" in fault else task.title
        heading = f"Task {task.id} {fault}"
        yield Issue(
            "should_fix", "task_completeness", heading, quoting(text, why), fix, text.span()
        )
