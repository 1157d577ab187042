import sys
from importlib import import_module

import click

from briefc.cli.output import config_option, deliver, progress_bar, show_report, tell
from briefc.findings import SEVERITIES, Severity
from briefc.linting import lint


@click.command("lint")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--format",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    show_default=True,
)
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES),
    default="error",
    show_default=True,
    help="Exit 1 on a finding at or above this level.",
)
@click.option("--new", is_flag=True, help="Report errors that are already committed as warnings.")
@click.option("--base", metavar="REV", help="Like --new, against this git revision.")
@click.option(
    "--found",
    is_flag=True,
    help="Treat named files as if found in a folder: skip those excluded or with no brief.",
)
@config_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(
    paths: tuple[str, ...],
    format: str,
    fail_on: Severity,
    new: bool,
    base: str | None,
    found: bool,
    config: str | None,
    no_cache: bool,
) -> None:
    """Check briefs for faults.

    PATH is a file, a folder, or - for standard input. With none, every docs/builds/ in the
    project is checked.
    """
    since = base or ("HEAD" if new else None)
    with progress_bar() as progress:
        report = lint(
            paths,
            config=config,
            cache=not no_cache,
            new_since=since,
            found=found,
            progress=progress,
        )
    for failure in report.failures:
        tell(f"error: {failure.path}: {failure.cause}")
    if format == "text":
        show_report(report, sys.stdout)
    else:
        deliver(import_module(f"briefc.reporters.{format}").render(report))
    if not paths and not report.files and not report.failures:
        tell("Name a file or folder, or put a brief in docs/builds/.")
    sys.exit(report.exit_code(fail_on))
