"""The one data model: every reader fills a `Brief`, and every check and template reads one."""

from typing import NamedTuple

from briefc.text import Source, Span, Text


class Requirement(NamedTuple):
    """What several criteria serve together, in a format that groups them."""

    name: str
    statement: Text | None = None


class Criterion(NamedTuple):
    id: str  # its own label, else its position
    text: Text  # without checkbox, label or oracle mark; wrapped lines joined by one space
    span: Span  # the whole entry, from its bullet
    oracle: bool = False
    done: bool = False
    label: Span | None = None  # where the id is written, when it is
    details: Text | None = None  # Markdown nested under it, unindented
    asides: tuple[str, ...] = ()  # notes beside the label, such as "added later" or "MISFIRE"
    name: str | None = None  # a scenario's title
    scenario: bool = False  # its Given, When and Then steps make one claim
    requirement: Requirement | None = None
    task: str | None = None  # the task whose Definition of Done it is part of

    @property
    def guards_misfire(self) -> bool:
        return any(aside.lower() in ("misfire", "misfire guard") for aside in self.asides)

    @property
    def claim(self) -> Text:
        """What a judge rules on: the text, with its details when it only leads in to them."""
        if self.details and self.text.rstrip("*_").endswith(":"):
            return Text.joined([self.text, self.details])
        return self.text


class Task(NamedTuple):
    id: str
    title: Text
    span: Span
    objective: Text | None = None
    done: bool = False
    label: Span | None = None  # where the id is written, when it is
    details: Text | None = None  # the rest of its body, as Markdown
    depends_on: tuple[str, ...] = ()  # ids; each is a `Text` where a file names it
    verify: tuple[Text, ...] = ()  # commands; briefc runs none of them
    covers: tuple[str, ...] = ()  # ids of the criteria it works towards, likewise
    tags: tuple[str, ...] = ()  # such as "mode:python" or "optional"


class Run(NamedTuple):
    """How far the work has come, in a format that records it."""

    status: str | None = None
    locked: bool = False
    rounds: int | None = None
    judged: bool = False  # a judge pass has been held, so it is too late to reword
    log: Text | None = None  # Markdown


class Note(NamedTuple):
    """A passage that is no part of the contract but that an export must not lose."""

    title: str
    body: Text  # Markdown


class Brief(NamedTuple):
    format: str
    source: Source  # the file that findings about the whole brief point at
    title: str | None = None
    goal: Text | None = None
    criteria: tuple[Criterion, ...] = ()
    tasks: tuple[Task, ...] = ()
    oracle: Text | None = None  # the oracle in the summary's words; the mark is on a criterion
    misfire: Text | None = None
    constraints: Text | None = None
    assumed: Text | None = None
    reference: Text | None = None
    out_of_scope: Text | None = None
    notes: tuple[Note, ...] = ()
    header: tuple[tuple[str, Text], ...] = ()  # `Key: value` lines, such as the author
    run: Run = Run()
    criteria_heading: Span | None = None
    tasks_heading: Span | None = None
    comments: tuple[Span, ...] = ()  # HTML comments, which may suppress a rule
    verify: tuple[Text, ...] = ()  # commands that check the whole work

    @property
    def top(self) -> Span:
        """The first line with text, for a finding about something that is absent."""
        text = self.source.text
        return self.source.line(self.source.position(len(text) - len(text.lstrip()))[0])

    @property
    def oracles(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.oracle]
