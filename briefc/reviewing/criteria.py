"""What the text alone settles about a criterion, beyond the wording model's four faults."""

import re
from collections.abc import Iterator

from briefc.brief import Brief, Criterion, Task
from briefc.reviewing import rewording
from briefc.reviewing.issues import Category, Issue, Severity, quoting
from briefc.reviewing.stems import stems
from briefc.text import gist, prose

_COUNT = r"(?:\d{1,4}|an?|one|two|three|four|five|six|twelve|thirty|ninety|several|a few)"
_UNIT = r"(?:day|week|month|quarter|year)s?"
_PERIOD = rf"(?:{_COUNT}|first)[ -](?:full |consecutive |calendar |business )?{_UNIT}"
_LAUNCH = (
    r"(?:the )?(?:launch|release|roll-?out|go-live|going live|shipping|publication|deploy(?:ment)?)"
)
_REAL_USE = r"(?:in (?:production|prod|the field|the wild)|of (?:production|live|real)[\w-]* \w+)"
_OUTCOME = (
    r"(?:retention|churn|conversions?|revenue|sales|sign-?ups|support (?:tickets|requests|calls)"
    r"|adoption|(?:organic|search|site) traffic|complaints|active users|subscribers|bounce rate"
    r"|market share|citations)"
)
_MOVES = (
    r"(?:rises?|increases?|grows?|improves?|doubles?|drops?|falls?|decreases?|halves?|reach(?:es)?"
    r"|go(?:es)? (?:up|down))"
)
_AFTER_LAUNCH = re.compile(
    rf"(?i)\b(?:{_PERIOD} (?:(?:after|of|following|from) {_LAUNCH}|{_REAL_USE}|post-{_LAUNCH})"
    rf"|in production (?:for|over) (?:at least )?{_PERIOD}"
    r"|post-launch (?:survey|metrics?|data|analytics))\b"
)
_IN_TIME = re.compile(
    r"(?i)\b(?:(?:over|within|during|in) the (?:next|coming) "
    rf"(?:{_COUNT} )?(?:month|quarter|year)s?"
    r"|by (?:the end of )?(?:Q[1-4]|next (?:month|quarter|year)|year.end)"
    rf"|{_OUTCOME} (?:\w+ ){{0,3}}{_MOVES} (?:by|to|from|within|after|over|\d+%)"
    rf"|for {_COUNT} (?:consecutive|straight) (?:day|night|week|month)s"
    r"|ranks? (?:[\w#]+ ){1,6}?(?<=on |in )google)(?!\w)"
)
# What the world does with the work is out of reach when the sentence also gives it time.
_RECEPTION = re.compile(
    rf"(?i)\b(?:(?:{_OUTCOME}|uptime|incidents|outages) (?:\w+ ){{0,3}}"
    rf"(?:{_MOVES}|(?:stays?|remains?|is|are) (?:above|below|under|at|[\d.]+%))"
    rf"|(?:no|zero|than \d+|at most \d+) (?:\w+ ){{0,2}}(?:{_OUTCOME}|incidents?|outages?|complain)"
    r"|(?:\d+|of(?: \w+)?) (?:users|customers|teams) (?:have )?(?:use|adopt|switch|sign|install))"
)
_LATER = re.compile(
    rf"(?i)\b(?:(?:over|for|after|within|in|during) (?:the )?(?:first |next )?(?:{_PERIOD}|Q[1-4])"
    rf"|next {_UNIT}|{_UNIT} from now|after {_LAUNCH}|once (?:released|launched|live|shipped))\b"
)
_STAGED = re.compile(r"(?i)\b(?:simulat|fake|mock|frozen|fixture|replay|seeded|backtest|clock)")
# A product that handles or displays time is no wait.
_FEATURE = re.compile(
    r"(?i)\b(?:charts?|forecasts?|expir\w+|lists|shows|displays|returns|due|deleted|purged|kept"
    r"|policy|historical|renders|plots|says|reads|archived|streak)\b"
)
_SIGN_OFF = re.compile(
    r"(?i)\b(?:(?:legal|stakeholders?|leadership|management|the (?:client|ceo|board|product owner))"
    r"(?: team)? (?:has |have )?(?:approves?|approved|signs? off|signed off)"
    r"|(?:approved|accepted|signed off|merged) by (?:the |a )?(?:legal|stakeholders?|leadership|"
    r"management|maintainers?|product owner|ceo|app store|apple|journal))\b"
)
_MEMORY = re.compile(
    r"(?i)\b(?:as (?:we |previously |already )?(?:discussed|agreed|envisioned)(?! in\b)"
    r"|(?:what|how|the way) (?:we|i|the (?:user|client|author)) (?:discussed|agreed|meant|wanted"
    r"|had in mind|talked about)"
    r"|(?:asked for|described|discussed|mentioned|agreed) (?:earlier|in the (?:meeting|call|chat))"
    r"|(?:in|per|from) (?:our|the earlier) (?:conversation|discussion|call))\b"
)
_DONE = (
    r"(?:implemented|added|created|done|complete|completed|finished|written|built|updated|made"
    r"|set up|in place|refactored|integrated|migrated|rewritten|delivered|carried out|wired up)"
)
_WORK_WORDS = stems(
    f"{_DONE} implement add create finish write build update make set refactor fully successfully "
    "been now task new work we exists"
)
_AS_WORK = rf"\b{_DONE}\b|^(?:implement|add|create|build|write) |\bexists$"
_TASKS_DONE = re.compile(
    rf"(?i)(?:(?:all|every|each)(?: the| \w+)? tasks?|tasks? \d[\d,– and-]{{0,20}}?)"
    rf" (?:is |are |has been |have been )?(?:{_DONE}|ticked|closed)"
)


def criterion_issues(brief: Brief) -> Iterator[Issue]:
    tasks = [(task, stems(task.title), stems(task.objective or "")) for task in brief.tasks]
    for criterion in brief.criteria:
        yield from _out_of_reach(criterion)
        if task := _restated(criterion, tasks):
            yield _issue(
                "should_fix",
                "criterion_restates_task",
                criterion,
                f"only restates {task}",
                "It says that work was done, not what is true of the result, so ticking the task "
                "would tick it too.",
                rewording.CHECK.replace("a command or an action", "using what the task built"),
            )


def _out_of_reach(criterion: Criterion) -> Iterator[Issue]:
    text = prose(criterion.claim)
    found = _AFTER_LAUNCH.search(text)
    if not found and not _FEATURE.search(text):
        found = _IN_TIME.search(text) or (_RECEPTION.search(text) and _LATER.search(text))
    if found and not _STAGED.search(text):
        yield _issue(
            "must_fix",
            "criterion_unsettleable",
            criterion,
            f'cannot be settled within the run: "{found[0]}"',
            "Its evidence arrives only after the run has ended. Test what should bring it about.",
            "On ___ (a replay of recorded use, or a staged trial), ___ (the quantity) is at "
            "___ (the limit) or better, as measured by `___` (a command).",
        )
    elif found := _SIGN_OFF.search(text):
        yield _issue(
            "should_fix",
            "criterion_unsettleable",
            criterion,
            f'waits on someone outside the run: "{found[0]}"',
            "Nobody is asked anything once the run starts. Test what they would look for.",
            "___ (the artifact) meets each point of ___ (the checklist that they would apply).",
        )
    if found := _MEMORY.search(text):
        yield _issue(
            "must_fix",
            "criterion_undecidable",
            criterion,
            f'relies on a conversation: "{found[0]}"',
            "The judge has only this sentence and the finished work.",
            rewording.spliced(criterion.claim, [(*found.span(), "___ (what was agreed, in full)")]),
        )


def _restated(criterion: Criterion, tasks: list[tuple[Task, set[str], set[str]]]) -> str | None:
    plain = gist(criterion.claim)
    if _TASKS_DONE.fullmatch(plain):
        return "the task list"
    said = stems(plain) - _WORK_WORDS
    for task, title, objective in tasks:
        if plain in (gist(task.title), gist(task.objective or "")):
            return f"Task {task.id}"
        # "Shrink the index" comes back as "the index is shrunk", or as the same order.
        verb = stems(" ".join(task.title.split()[:1]))
        reported = re.findall(r"(?:^|\b(?:is|are|was|were|been) (?:\w+ly |now )?)(\w+)", plain)
        as_work = re.search(_AS_WORK, plain) or verb & stems(" ".join(reported))
        subject = title - _WORK_WORDS
        adds_nothing = said <= title | objective and len(said - title) <= max(2, len(said) // 2)
        if as_work and said and adds_nothing and len(said & subject) * 2 >= len(subject) > 0:
            return f"Task {task.id}"
    return None


def _issue(
    severity: Severity, category: Category, criterion: Criterion, title: str, why: str, fix: str
) -> Issue:
    claim = criterion.claim
    name = f"Criterion {criterion.id} {title}"
    return Issue(severity, category, name, quoting(claim, why), fix, claim.span())
