"""Pilot's Buildout, read as real ones are written."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING

from briefc.brief import Run
from briefc.formats import Parsed, profiles
from briefc.formats.buildout.header import read_header, word
from briefc.formats.contract import bodies, read_contract, read_criteria
from briefc.formats.entries import is_criterion, is_labelled
from briefc.formats.markdown import Document
from briefc.formats.outline import Outline
from briefc.text import Text

if TYPE_CHECKING:
    from briefc.findings import Problem

_PROFILE = profiles.CONTRACT | {"criterion-drift", "oracle-drift"}


def read(documents: Sequence[Document], named: bool) -> Parsed | None:
    document = documents[0]
    if not re.search(r"(?i)build|rounds", document.source.text):
        return None
    header, header_blocks = read_header(document)
    if not _is_buildout(header, document.title or ""):
        return None
    outline = Outline(document, nested=False)
    outline.claim(*header_blocks)
    blocks = [
        b for b in bodies(outline, outline.of("criteria")) if b.kind == "item" or is_labelled(b)
    ]
    if not outline.of("criteria"):  # Under whatever heading, a box and a label show a criterion.
        elsewhere = (
            block for part in outline.of("summary", "other", "checks") for block in part.blocks
        )
        blocks = [block for block in elsewhere if block.box is not None and is_criterion(block)]
    # Bullets above the first labelled criterion are an introduction.
    blocks = list(dropwhile(lambda block: not is_labelled(block), blocks)) or blocks
    brief = read_contract(outline, "buildout", read_criteria(outline, blocks))
    brief = brief._replace(
        title=re.sub(r"(?i)(?:^|\s)buildout$", "", document.title or "").strip() or None,
        header=tuple(header.items()),
        run=_read_run(header, outline.history("log")),
    )
    return Parsed(
        brief._replace(notes=outline.notes()), documents, _PROFILE, partial(_gates, outline)
    )


def _is_buildout(header: dict[str, Text], title: str) -> bool:
    if "Type" in header:
        return word(header["Type"]) == "build"
    return "Status" in header and ("Rounds" in header or title.lower().endswith("buildout"))


def _read_run(header: dict[str, Text], log: Text | None) -> Run:
    count = word(header.get("Rounds"))
    rounds = int(count) if count.isdecimal() and len(count) < 10 else None
    log = None if log and re.fullmatch(r"(?i)[\W_]*no rounds yet[\W_]*", log) else log
    return Run(
        status=header.get("Status", "").strip("*_`\"' ") or None,
        locked=word(header.get("Approved")) == "yes",
        rounds=rounds,
        judged=bool(rounds or (log and _shows_judge_pass(log))),
        log=log,
    )


def _shows_judge_pass(log: Text) -> bool:
    from briefc.formats.buildout.log import read_log

    return bool(read_log(log).judged)


def _gates(outline: Outline, parsed: Parsed) -> "Iterable[Problem]":
    from briefc.formats.buildout.gates import gates

    return gates(parsed, outline)
