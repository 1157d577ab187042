"""Change Loop: an OpenSpec change with claims in evidence.yaml and tasks that cover them."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import partial

from briefc.brief import Criterion, Task
from briefc.findings import Problem
from briefc.formats import Parsed, profiles
from briefc.formats.fields import (
    after_separator,
    cut_tags,
    tag_values,
)
from briefc.formats.located_json import Record, read_record
from briefc.formats.markdown import Block, Document
from briefc.formats.openspec import read_change
from briefc.formats.openspec_specs import read_scenarios, spec_gates
from briefc.formats.reading import (
    Reading,
    checkboxes,
    file_name,
    is_json,
    is_markdown,
    without_checkboxes,
)
from briefc.formats.shell import command_in
from briefc.text import Text, fold, gist, prose

_ID = r"(?:\*\*)?(T\d{3,9})\b(?:\*\*)?"
_TAG = (
    r"(?:key|kind|paths|depends|claims|repo|model|resources):(?:[^\[\]]|\[[^\[\]]{0,80}\]){0,9999}"
)
_MAX_CLAIMS = 50


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    is_plain = any(re.search(r"(?m)^schema:\W*spec-driven", each.visible) for each in documents)
    # Beside OpenSpec's own schema, Markdown that looks like Change Loop's is only a style.
    telling = (each for each in documents if not (is_plain and is_markdown(each)))
    if not any(_is_foundation(each) or _is_proposal(each) for each in telling):
        return None
    reading = Reading(documents)
    data = (d for d in documents if is_json(d) or file_name(d) == "evidence.yaml")
    records = [read_record(document.source) for document in data]
    claims = [claim for record in records for claim in record.records("claims")]
    evidence = next((record for record in records if "claims" in record), None)
    lists = [each for each in reading.documents if file_name(each) == "tasks.md" or _is_tasks(each)]
    boxes = [box for document in lists for box in checkboxes(document)]
    scenarios = list(read_scenarios(reading if evidence is None else Reading(documents)))
    brief = read_change(reading, "foundation", documents)._replace(
        criteria=tuple(scenarios if evidence is None else _claims(claims, scenarios)),
        tasks=tuple(_task(reading, box, position) for position, box in enumerate(boxes, 1)),
        verify=tuple(command for record in records for command in _provider_commands(record)),
    )
    rules = profiles.WORKFLOW
    if evidence is not None:
        rules |= {"no-criteria"}
        brief = brief._replace(criteria_heading=evidence.span._replace(end=evidence.span.start + 1))
    return Parsed(reading.finish(brief), documents, rules, partial(_gates, claims))


def _is_foundation(document: Document) -> bool:
    text = document.visible
    if file_name(document) == "evidence.yaml" and "claims" in text:
        return True
    if is_json(document):
        return bool(re.search(r'"claims"\s*:\s*\[|"providers"\s*:', text)) and '"version"' in text
    if not is_markdown(document):
        return bool(re.search(r"(?m)^schema:\W*foundation-", text))
    return _is_tasks(document)


def _is_proposal(document: Document) -> bool:
    has_coupling = is_markdown(document) and re.search(r"(?i)\*\*coupling:", document.visible)
    return bool(has_coupling and document.section("why"))


def _is_tasks(document: Document) -> bool:
    own = r"\[(?:kind|paths|claims|depends|repo):|[—–-] verify:"
    lines = (fold(box.text) for box in checkboxes(document))
    return any(re.match(_ID, line) and re.search(own, line) for line in lines)


def _claims(claims: Sequence[Record], scenarios: Sequence[Criterion]) -> Iterator[Criterion]:
    """A compiled claim holds only a scenario's name; its steps are then in the delta spec."""
    by_name = {gist(scenario.name): scenario for scenario in scenarios if scenario.name}
    for position, claim in enumerate(claims, 1):
        id, text = claim.text("id"), claim.text("scenario") or Text.at(*claim.span).part(0, 0)
        is_scenario = bool(re.search(r"(?i)^\W*(?:given|when)\b.*\bthen\b", text))
        criterion = by_name.get(gist(text)) or Criterion("", text, claim.span, scenario=is_scenario)
        label = id.span() if id else None
        yield criterion._replace(id=str(id or position), label=label, span=claim.span)


def _provider_commands(record: Record) -> Iterator[Text]:
    providers = record.get("providers")
    for provider in providers.values() if isinstance(providers, Record) else ():
        words = provider.entries("command") if isinstance(provider, Record) else []
        if words := [word for word in words if isinstance(word, Text)]:
            quoted = (Text(shlex.quote(w), w.source, ((0, w.span().start),)) for w in words)
            yield Text.joined(quoted)


def _task(reading: Reading, box: Block, position: int) -> Task:
    body = without_checkboxes(box.children, lambda nested: True)
    # Indented and blank lines continue a task.
    continued = [block for block in body if block.kind == "paragraph"]
    text, tags = cut_tags(Text.joined([block.text for block in (box, *continued)]), _TAG)
    found = re.match(_ID, fold(text))
    title = after_separator(text.part(found.end())) if found else text
    check = None
    if verify := re.search(r"(?i)(?:[—–-]+\s|\b)verify:", prose(title)):
        title, check = title.part(0, verify.start()).trimmed(), title.part(verify.end()).trimmed()
    command = command_in(check)
    id = text.part(*found.span(1)) if found else str(position)
    task = reading.task(box, title, [block for block in body if block.kind != "paragraph"], id)
    # A check in words is not a command, but it must not be lost.
    is_words = check is not None and check.strip("` ") not in ("", command)
    said = [text.part(text.lower().rfind("verify:"))] if is_words else []
    details = [*said, *filter(None, [task.details])]
    return task._replace(
        details=Text.joined(details, "\n\n") if details else None,
        depends_on=tag_values(tags, "depends"),
        covers=tag_values(tags, "claims"),
        verify=(command,) if command else task.verify,
        tags=tuple(str(tag) for tag in tags if not tag.startswith(("depends:", "claims:"))),
    )


def _gates(claims: Sequence[Record], parsed: Parsed) -> Iterator[Problem]:
    brief = parsed.brief
    # A folder may be linted with only some of its files, so absent specs prove nothing here.
    yield from (found for found in spec_gates(parsed) if found.rule != "missing-delta")
    for claim in claims:
        lacks = [f"`{key}`" for key in ("id", "scenario") if not claim.text(key)]
        if claim.get("impact", "low") not in ("low", "medium", "high"):
            lacks.append("`impact` of low, medium or high")
        if lacks:
            help = "Give each claim an id, a scenario, and an impact of low, medium or high."
            message = f"The claim has no {' and no '.join(lacks)}"
            yield Problem("invalid-claim", "error", claim.span, message, help)
    known = {criterion.id for criterion in brief.criteria}
    for task in brief.tasks:
        yield from _task_gates(task)
        for id in task.covers if claims else ():
            if isinstance(id, Text) and id not in known:
                message = f"Task {task.id} names the claim `{id}`, which evidence.yaml lacks"
                help = "Correct the id, or add the claim."
                yield Problem("unknown-criterion", "error", id.span(), message, help)
    covered = {id for task in brief.tasks for id in task.covers}
    # A rapid change has no specs, and its tasks name no claims.
    is_standard = any(
        file_name(each) == "spec.md" or "foundation-standard" in each.visible
        for each in parsed.documents
    )
    for criterion in brief.criteria if claims and brief.tasks and (covered or is_standard) else ():
        if criterion.id not in covered:
            message = f"No task covers the claim `{criterion.id}`"
            help = f"Add `[claims:{criterion.id}]` to the task that makes it true, or add one."
            span = criterion.label or criterion.span
            yield Problem("uncovered-claim", "warning", span, message, help, criterion)


def _task_gates(task: Task) -> Iterator[Problem]:
    span = task.label or task.title.span()
    gate = not task.done and re.search(
        r"(?<![\w/.])/(?:prove|land)\b(?![/.-]\w)", task.span.written
    )
    faults = {
        "has no id": not task.label,
        "is open and waits on a later step, `/prove` or `/land`": gate,
        f"names more than {_MAX_CLAIMS} claims": len(task.covers) > _MAX_CLAIMS,
    }
    for fault in filter(faults.get, faults):
        help = (
            "A task is one outcome of the build: ``- [ ] **T001** OUTCOME — verify: `COMMAND` ``."
        )
        yield Problem("invalid-task", "error", span, f"Task {task.id} {fault}", help)
    if not task.verify and not (task.details or "").lower().startswith("verify:"):
        message = f"Task {task.id} does not say how it is verified"
        help = "End it with ``— verify: `COMMAND` ``."
        yield Problem("missing-command", "warning", span, message, help)
