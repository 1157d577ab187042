"""Circuit's run: brief.md, plan.md, verification.md, review.md and result.md."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from briefc.brief import Brief, Run, Task
from briefc.findings import Problem
from briefc.formats import Parsed, profiles
from briefc.formats.entries import entry_blocks
from briefc.formats.markdown import Document, Section, walk
from briefc.formats.reading import (
    Reading,
    file_name,
    has_criteria_section,
    is_markdown,
    items,
    lies_in,
    numbered_sections,
    titled,
)
from briefc.formats.shell import commands_in
from briefc.formats.vocabulary import plain_name
from briefc.text import Text, fold, prose

_COMMANDS = "Verification Commands"
_GATED = {
    "brief": ("Objective", "Scope", "Output Types", "Success Criteria", _COMMANDS),
    "plan": ("Approach", "Slices", _COMMANDS),
    "verification": ("Verification Results",),
    "result": ("Changes", "Verification", "PR Summary"),
    "review": (),
    "active run": (),
}
# Besides the title, the sets of sections that tell each file from a document of the same name.
_TELLING = {
    "brief": ("output types", "verification commands", "objective+scope+success criteria"),
    "plan": ("slices", "adjacent output checklist", "approach+verification commands"),
    "verification": ("verification results", "regression check"),
    "result": ("pr summary", "changes+verification", "adjacent outputs delivered"),
    "review": ("contract compliance", "adjacent output audit", "verification rerun"),
    "active run": ("current phase",),
}
_UNFILLED = r"(?i)<[^<>:]+>|tbd\.?|todo\.?"
_ANSWER = r"^(?:required|n a|yes|no)\b"
ADJACENT_OUTPUTS = ("Tests", "Docs", "Config", "Migrations", "Observability", "Compatibility")


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    kinds = {document: _kind(document) for document in documents if is_markdown(document)}
    if not any(kinds.values()):
        return None
    files = {kind or file_name(each)[:-3].replace("-", " "): each for each, kind in kinds.items()}
    contract = [files[kind] for kind in ("brief", "plan") if kind in files]
    reading = Reading(contract)
    criteria = []
    for section in reading.sections("success criteria"):
        criteria += reading.criteria(items(section.blocks) or entry_blocks(section.blocks))
    verify: list[Text] = []
    for section in reading.sections("verification commands"):
        verify += commands_in(None, section.blocks)
        if all(block.kind == "fence" for block in section.blocks):
            reading.take(*section.blocks)
    state = files["active run"].section("current phase") if "active run" in files else None
    first = (contract or documents)[0]
    brief = Brief(
        "circuit",
        first.source,
        title=titled(first, "|".join(_GATED)) or None,
        goal=reading.opening("objective"),
        criteria=tuple(criteria),
        # Slices have no boxes: the result is written once they are all done.
        tasks=tuple(_slices(reading, files["plan"], "result" in files)) if "plan" in files else (),
        verify=tuple({fold(command): command for command in verify}.values()),
        run=Run(
            str(state.blocks[0].text) if state and state.blocks else None,
            judged="verification" in files or "result" in files,
        ),
    )
    return Parsed(reading.finish(brief), documents, profiles.WORKFLOW, partial(_gates, files))


def _kind(document: Document) -> str | None:
    is_own = document.section("success criteria", "slices", "output types")
    if not is_own and titled(document, "brief|plan") and has_criteria_section(document):
        return None
    for kind, telling in _TELLING.items():
        if titled(document, kind) is not None:
            names = {section.name for section in document.sections}
            has_verdict = kind == "review" and re.search(
                r"(?i)verdict\W+(?:clean|issues found)", document.visible
            )
            if (
                has_verdict
                or lies_in(document, ".circuit")
                or any(names.issuperset(each.split("+")) for each in telling)
            ):
                return kind
    return None


def _slices(reading: Reading, plan: Document, done: bool) -> Iterator[Task]:
    for section, number, title in numbered_sections(plan, "slice"):
        yield reading.task(section.heading, title, section.blocks, number)._replace(done=done)


def _gates(files: dict[str, Document], parsed: Parsed) -> Iterator[Problem]:
    for kind, document in files.items():
        for title in _GATED.get(kind, ()):
            yield from _section_gate(document, kind, title)
    if "plan" in files:
        yield from _adjacent_gate(files["plan"])
    for kind, name in (("verification", "verification results"), ("result", "verification")):
        if kind in files and (section := files[kind].section(name)):
            yield from _failures(section)


def _section_gate(document: Document, kind: str, title: str) -> Iterator[Problem]:
    # Circuit's engine keeps the last of two equal headings.
    same = [s for s in document.sections if s.name == plain_name(title) and s.heading.level == 2]
    body = same[-1].blocks if same else ()
    # A placeholder among the commands has a rule of its own.
    if all(title != _COMMANDS and re.fullmatch(_UNFILLED, block.text) for block in body):
        yield Problem(
            "empty-section",
            "error",
            same[-1].heading.span if same else Brief("", document.source).top,
            f"The {kind}'s `## {title}` section is {'empty' if same else 'missing'}",
            f"Circuit's gate needs `## {title}` with text under it.",
        )
    elif title == _COMMANDS and not _has_command(same[-1]):
        yield Problem(
            "missing-command",
            "error",
            same[-1].heading.span,
            f"The {kind}'s `## {title}` section holds no command",
            "Put each command, exactly as it is to be run, in a code fence or in backticks.",
        )


def _has_command(section: Section) -> bool:
    in_sentence = any("`" in block.text for block in walk(section.blocks) if block.kind != "fence")
    return in_sentence or bool(commands_in(None, section.blocks))


def _adjacent_gate(plan: Document) -> Iterator[Problem]:
    help = "Mark each output `required`, saying what is needed, or `N/A`."
    section = plan.section("adjacent output checklist", "adjacent outputs")
    if not section:
        message = "The plan has no `## Adjacent-Output Checklist`"
        top = Brief("", plan.source).top
        yield Problem("unanswered-adjacent-output", "warning", top, message, help)
        return
    entries = [
        (block, line)
        for block in walk(section.blocks)
        for line in (block.lines if block.kind == "paragraph" else [block.text])
    ]
    for output in ADJACENT_OUTPUTS:
        pattern = rf"(?i)[\W_]*{output.removesuffix('s')}[a-z]*(?P<answer>.*)"
        found = ((block, re.match(pattern, fold(line)), line) for block, line in entries)
        block, answer, line = next((each for each in found if each[1]), (None, None, None))
        words = " ".join(re.findall(r"[^\W_]+", answer["answer"].lower())) if answer else ""
        is_blank = words in ("", "tbd", "todo", "required n a", "required or n a", "yes no")
        # The template puts a question after each name. A tick alone answers it.
        is_question = line is not None and line.endswith("?") and not re.search(_ANSWER, words)
        is_ticked = block and block.ticked and (is_question or not words)
        if (is_blank or is_question) and not (is_ticked or (block and block.children)):
            span = line.span() if line else section.heading.span
            message = f"The checklist does not say whether {output} is required"
            yield Problem("unanswered-adjacent-output", "warning", span, message, help)


def _failures(section: Section) -> Iterator[Problem]:
    for block in walk(section.blocks):
        lines = block.lines if block.kind == "paragraph" else [block.text]
        for line in lines if block.kind != "fence" else ():
            verdict = _verdict(prose(line))
            if verdict and verdict[0].upper().startswith("FAIL"):
                yield Problem(
                    "failed-verification",
                    "error",
                    line.span(*verdict.span()),
                    "A verification command is recorded as failing",
                    "Mend the work, run the command again, and record its new result.",
                    subject=line,
                )


def _verdict(line: str) -> re.Match[str] | None:
    """The first, unless the line goes on as in "FAIL, then PASS". "0 FAIL" is only a count."""
    pattern = r"(?<!\d )(?<![Nn]o )\b(?:PASS|FAIL)(?:ED)?\b|(?<=\w: )(?i:pass|fail)(?:ed)?\b(?! \w)"
    verdicts = list(re.finditer(pattern, line))
    between = line[verdicts[0].end() : verdicts[-1].start()] if verdicts else ""
    is_rerun = re.search(r"(?i)\b(?:then|now|before|after|re-?run|retr[yi]|fixed)|→|->", between)
    return verdicts[-1 if is_rerun else 0] if verdicts else None
