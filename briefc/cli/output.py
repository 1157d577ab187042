"""Printing. Results go to stdout and everything else to stderr."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

import click

from briefc.reporters.terminal import harmless, wants_colour

if TYPE_CHECKING:
    from briefc.findings import Report

config_option = click.option(
    "--config", metavar="FILE", help="Use these settings, not the nearest briefc.toml."
)


def show(text: str, stream: TextIO | None = None) -> None:
    """Print text that briefc composed, in what the terminal's encoding can hold."""
    stream = stream or sys.stdout
    if stream is not None:
        _write(stream, text.encode(stream.encoding or "utf-8", "backslashreplace"))


def deliver(text: str) -> None:
    """Print a document: exactly and as UTF-8 for a file or a pipe, harmlessly on a terminal."""
    if sys.stdout is None or sys.stdout.isatty():
        show(harmless(text))
    else:
        _write(sys.stdout, text.encode(errors="backslashreplace"))


def tell(message: str) -> None:
    if sys.stderr is not None:
        show(harmless(message) + "\n", sys.stderr)


def show_report(report: "Report", stream: TextIO) -> None:
    from briefc.reporters import text

    if stream is not None:
        width = 100
        with suppress(OSError, ValueError):
            width = min(os.get_terminal_size(stream.fileno()).columns or width, 120)
        show(text.render(report, colour=wants_colour(stream), width=width), stream)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A callback that draws a bar on a terminal, once there is enough work to wait for."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bars = {}

        def advance(done: int, total: int) -> None:
            if total >= 40:
                if total not in bars:
                    bar = click.progressbar(length=total, label="Checking", file=sys.stderr)
                    bars[total] = stack.enter_context(bar)
                bars[total].update(done)

        yield advance


def _write(stream: TextIO, data: bytes) -> None:
    try:
        stream.buffer.write(data)
        stream.buffer.flush()
    except BrokenPipeError:
        # The reader has seen enough; the exit code should still tell the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
