"""Each Buildout's contract as it was first seen locked, so that drift shows without a commit."""

from briefc.baselines import locked_versions, rename_test
from briefc.brief import Brief
from briefc.cache import Cache
from briefc.hosts.store import Shelf
from briefc.text import Source


def first_locked(brief: Brief) -> Source | None:
    """The text that `brief` is held to. It is kept from the first time that there is one."""
    path = brief.source.path
    if kept := _kept(path):
        return kept
    if not brief.run.locked or brief.format != "buildout":
        return None
    with Cache() as cache:
        first = locked_versions([brief.source], cache).get(path, brief.source)
    Shelf("locks").put(path, {"text": first.raw})
    return first


def meet(brief: Brief, vanished: list[str]) -> str | None:
    """Settle which run a file continues, when a session first edits it.

    It may be a resumed run, one of the session's `vanished` files under a new name, or a new
    contract where an old one was. Returns the name it had, if it was renamed.
    """
    path, same_brief = brief.source.path, rename_test()
    for earlier in (path, *vanished) if brief.run.locked else ():
        if (kept := _kept(earlier)) and same_brief(kept, brief.source):
            Shelf("locks").put(path, {"text": kept.raw})
            return earlier if earlier != path else None
    Shelf("locks").remove(path)
    return None


def _kept(path: str) -> Source | None:
    text = Shelf("locks").get(path).get("text")
    return Source(path, text) if isinstance(text, str) else None
