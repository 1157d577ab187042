"""Tell formats apart by content and read them. `listing.py` names them all."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from briefc.errors import FileError, NoBrief
from briefc.formats.listing import LISTINGS, Listing, fits
from briefc.text import Source

if TYPE_CHECKING:
    from briefc.brief import Brief, Task
    from briefc.findings import Problem
    from briefc.formats.markdown import Document


class Parsed(NamedTuple):
    brief: "Brief"
    documents: "Sequence[Document]"
    rules: frozenset[str]  # the shared rules that apply: the format's profile
    # The format's own gates. Called only by lint, so it may import what it needs when called.
    gates: "Callable[[Parsed], Iterable[Problem]]" = lambda parsed: ()
    restated: "tuple[Task, ...]" = ()  # the brief's tasks, as a second file lists them
    unread: tuple[str, ...] = ()  # paths of the companion files


# Each format's module has a `read`: the documents as one brief, given whether the user named
# them, or None when none of them is of that format.
_Read = Callable[[Sequence["Document"], bool], Parsed | None]


def usual_folders() -> Iterator[str]:
    """The folders, at any depth of a project, where workflows keep their briefs."""
    return iter(dict.fromkeys(folder for listing in LISTINGS for folder in listing.usual_folders))


def read(sources: Sequence[Source], *, named: bool) -> Parsed:
    """The first brief in these files. One that the user `named` may be a bare list."""
    results = read_each(sources, named=named)
    first = next((result for result in results if isinstance(result, Parsed)), results[0])
    if isinstance(first, FileError):
        raise first
    return first


def read_each(sources: Sequence[Source], *, named: bool) -> list[Parsed | FileError]:
    """The brief that a folder's files make together, then each file that is no part of it."""
    from briefc.formats.markdown import Document

    documents = [Document(source) for source in sources]
    results: list[Parsed | FileError] = []
    try:
        if len(documents) > 1 and (together := _read_together(documents)):
            results.append(together)
            documents = [alone for alone in documents if alone not in together.documents]
    except FileError as error:
        results.append(error)
        documents = [alone for alone in documents if alone.source.path != error.path]
    for document in documents:
        try:
            results.append(_read_alone(document, named))
        except FileError as error:
            results.append(error)
    return results


def _read_alone(document: "Document", named: bool) -> Parsed:
    if not document.source.text.strip():
        raise NoBrief(document.source.path, "is empty")
    if parsed := _first_reading(LISTINGS, document, named):
        return parsed
    raise NoBrief(
        document.source.path,
        "is no brief: it is not a list of criteria and has no heading such as "
        "`## Acceptance Criteria`",
    )


def _first_reading(listings: Iterable[Listing], document: "Document", named: bool) -> Parsed | None:
    gist = _gist(document)
    for listing in listings:
        if _shows_signs(listing, gist) and (parsed := _reader(listing)([document], named)):
            return parsed
    return None


def _read_together(documents: "Sequence[Document]") -> Parsed | None:
    # A Buildout is one wherever it lies and whatever it is called.
    solitary = [listing for listing in LISTINGS if listing.usual_folders and not listing.files]
    folder = os.path.commonpath([os.path.abspath(each.source.path) for each in documents])
    names = {
        document: os.path.relpath(document.source.path, folder).replace(os.sep, "/")
        for document in documents
        if not _first_reading(solitary, document, False)
    }
    gists = {document: _gist(document) for document in names}

    def members(patterns: tuple[str, ...]) -> "list[Document]":
        return [each for pattern in patterns for each in names if fits(names[each], (pattern,))]

    # Task lists look much alike, so the format that accounts for the most files goes first.
    for listing in sorted(LISTINGS, key=lambda listing: -len(members(listing.files))):
        own, companions = members(listing.files), members(listing.companions)
        likely = any(_shows_signs(listing, gists[document]) for document in own)
        if likely and (parsed := _reader(listing)(own, False)):
            unread = tuple(document.source.path for document in companions)
            return parsed._replace(documents=[*own, *companions], unread=unread)
    return None


def _gist(document: "Document") -> str:
    path = document.source.path.replace(os.sep, "/")
    return " ".join([path, *document.source.text.lower().replace("*", "").split()])


def _shows_signs(listing: Listing, gist: str) -> bool:
    return any(sign in gist for sign in listing.signs + listing.usual_folders)


def _reader(listing: Listing) -> _Read:
    read: _Read = import_module(f"{__name__}.{listing.name.replace('-', '_')}").read
    return read
