"""All reading from disk: files (here), finding them (`discovery`), their past (`history`)."""

import os
import sys
from collections.abc import Iterable

from briefc.errors import FileError, os_cause
from briefc.text import Source

STDIN = "-"
MAX_BYTES = 2_000_000
MAX_LINES = 50_000
MAX_LINE_LENGTH = 50_000

StrPath = str | os.PathLike[str]


def path_names(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as the public functions take them."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fspath(path) for path in given]


def read_source(path: str) -> Source:
    """The text of a file, or of standard input for `-`."""
    try:
        if path == STDIN:
            return decode(path, sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"")
        with open(path, "rb", opener=_open_without_waiting) as file:
            return decode(path, file.read(MAX_BYTES + 1))
    except OSError as error:
        raise FileError(path, os_cause(error)) from error


def decode(path: str, data: bytes) -> Source:
    if len(data) > MAX_BYTES:
        raise FileError(path, f"is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    try:
        source = Source(path, data.decode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(
            path,
            f"is not UTF-8 text (byte 0x{data[error.start]:02X} on line {line}): it is binary or "
            "in another encoding, such as UTF-16 or Windows-1252; save it as UTF-8",
        ) from error
    if "\0" in source.text:
        raise FileError(path, "holds NUL bytes: it is binary or UTF-16; save it as UTF-8 text")
    if len(source.text) > min(MAX_LINES, MAX_LINE_LENGTH):
        lines = source.text.split("\n")
        if len(lines) > MAX_LINES:
            raise FileError(path, f"has more than the limit of {MAX_LINES:,} lines")
        for number, text in enumerate(lines, 1):
            if len(text) > MAX_LINE_LENGTH:
                limit = f"{MAX_LINE_LENGTH:,} characters"
                raise FileError(path, f"line {number} is longer than the limit of {limit}")
    return source


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a named pipe that has no writer would otherwise never return."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor
