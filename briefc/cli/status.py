import os
import sys

import click

from briefc.cli.output import deliver, show, tell
from briefc.reporters.status import render_json, render_table
from briefc.reporters.terminal import one_line
from briefc.runs.progress import status


@click.command("status")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(paths: tuple[str, ...], format: str) -> None:
    """Show how far runs have come.

    One file gives its status line, and a folder a table. With no PATH, the project's usual
    folders are shown.
    """
    overview = status(paths)
    for failure in overview.failures:
        tell(f"error: {failure}")
    if format == "json":
        deliver(render_json(overview))
    elif len(overview.runs) == 1 and len(paths) == 1 and not os.path.isdir(paths[0]):
        show(one_line(overview.runs[0].line) + "\n")
    elif overview.runs:
        show(render_table(overview))
    if not overview.runs and not overview.failures:
        tell('No brief was found. Start one with `briefc new "GOAL"`.')
    sys.exit(2 if overview.failures else 0)
