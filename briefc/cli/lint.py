import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from briefc.cli.output import config_option, deliver, progress_bar, show_report, tell
from briefc.findings import SEVERITIES, Severity
from briefc.linting import lint
from briefc.text import counted

if TYPE_CHECKING:
    from briefc.fixing import Fixed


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
@click.option("--fix", is_flag=True, help="Mend what can be mended safely, and report the rest.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and change nothing.")
@config_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(
    paths: tuple[str, ...],
    format: str,
    fail_on: Severity,
    new: bool,
    base: str | None,
    found: bool,
    fix: bool,
    diff: bool,
    config: str | None,
    no_cache: bool,
) -> None:
    """Check briefs for faults.

    PATH is a file, a folder, or - for standard input. With none, every docs/builds/ in the
    project is checked, and the usual folders of the other workflows.
    """
    since = base or ("HEAD" if new else None)
    # A diff, or mended standard input, is the result; the report then goes to stderr.
    document, pending = None, False
    with progress_bar() as progress:
        options: dict[str, Any] = {
            "config": config,
            "cache": not no_cache,
            "new_since": since,
            "found": found,
            "progress": progress,
        }
        fixed = None
        if fix or diff:
            from briefc import fixing

            fixed = fixing.fix(paths, write=not diff, **options)
        report = fixed.report if fixed else lint(paths, **options)
    if fixed:
        document = "".join(change.diff for change in fixed.changes) if diff else fixed.piped
        pending = diff and bool(fixed.changes)
        deliver(document or "")
        _tell_fixes(fixed, "Would make" if diff else "Made")
    for failure in report.failures:
        tell(f"error: {failure.path}: {failure.cause}")
    if format == "text":
        show_report(report, sys.stdout if document is None else sys.stderr)
    else:
        rendered = import_module(f"briefc.reporters.{format}").render(report)
        if document is None:
            deliver(rendered)
        else:
            tell(rendered.rstrip("\n"))
    if not paths and not report.files and not report.failures:
        tell("Name a file or folder, or put a brief in docs/builds/.")
    sys.exit(report.exit_code(fail_on) or int(pending))


def _tell_fixes(fixed: "Fixed", verb: str) -> None:
    for note in fixed.notes:
        tell(f"note: {note}")
    if fixed.changes:
        files = counted(len(fixed.changes), "file")
        tell(f"{verb} {counted(fixed.fixes, 'fix', 'fixes')} in {files}.")
