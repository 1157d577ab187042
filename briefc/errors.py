"""The errors that users see: each names what could not be done, and why."""

from collections.abc import Iterable


class BriefcError(Exception):
    """briefc could not do the job. The command line prints it and exits 2."""


class FileError(BriefcError):
    """One file could not be read or written; other files are unaffected."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


class NoBrief(FileError):
    """The file holds no contract: an error when it was named, skipped when it was found."""


def os_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, with the likeliest intended one."""
    import re
    from difflib import get_close_matches

    names = sorted(known)
    word = re.compile(rf"\b{re.escape(name.lower())}")
    close = get_close_matches(name.lower(), names, n=1) or list(filter(word.search, names))
    if close:
        return f"unknown {kind} `{name}`; did you mean `{close[0]}`?"
    return f"unknown {kind} `{name}`; choose from {', '.join(names)}"
