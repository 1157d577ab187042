"""Tell formats apart by content and read them. To add one, name its module in `_MODULES`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from briefc.errors import NoBrief
from briefc.text import Source

if TYPE_CHECKING:
    from briefc.brief import Brief
    from briefc.findings import Problem
    from briefc.formats.markdown import Document

# In the order they are tried. Each is imported only when the ones before it have declined.
_MODULES = ("buildout", "draft")


class Parsed(NamedTuple):
    brief: "Brief"
    documents: "Sequence[Document]"
    rules: frozenset[str]  # the shared rules that apply: the format's profile
    # The format's own gates. Called only by lint, so it may import what it needs when called.
    gates: "Callable[[Parsed], Iterable[Problem]]" = lambda parsed: ()


class Format(NamedTuple):
    name: str
    # Reads the documents as one brief, or returns None when they are not of this format.
    read: "Callable[[Sequence[Document], bool], Parsed | None]"
    usual_folders: tuple[str, ...] = ()


def all_formats() -> Iterator[Format]:
    for module in _MODULES:
        yield import_module(f"{__name__}.{module}").FORMAT


def usual_folders() -> Iterator[str]:
    return (folder for format in all_formats() for folder in format.usual_folders)


def read(sources: Sequence[Source], *, named: bool) -> Parsed:
    """The brief in these files. One that the user `named` may be a bare list."""
    from briefc.formats.markdown import Document

    if not any(source.text.strip() for source in sources):
        raise NoBrief(sources[0].path, "is empty")
    documents = [Document(source) for source in sources]
    for format in all_formats():
        if parsed := format.read(documents, named):
            return parsed
    raise NoBrief(
        sources[0].path,
        "is no brief: it is not a list of criteria and has no heading such as "
        "`## Acceptance Criteria`",
    )
