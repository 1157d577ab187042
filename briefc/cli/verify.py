import sys

import click

from briefc.cli.output import deliver, show, tell
from briefc.errors import BriefcError
from briefc.reporters.terminal import one_line, wants_colour
from briefc.reporters.verification import render_json, render_text
from briefc.runs.verification import Verification, verify


@click.command("verify")
@click.argument("file")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--run", is_flag=True, help="List the recorded commands, ask, and run them again.")
@click.option("-y", "--yes", is_flag=True, help="With --run, do not ask.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=300,
    show_default=True,
    metavar="SECONDS",
    help="With --run, the time limit for each command.",
)
def command(file: str, format: str, run: bool, yes: bool, timeout: float) -> None:
    """Say whether a Buildout has earned VERIFIED.

    Shows each criterion and layer as evidenced, disclosed or missing, and each criterion that
    changed since the lock. Exits 1 if VERIFIED is not earned.
    """
    verification = verify(file)
    if run:
        verification = _run_again(verification, yes, timeout)
    if format == "json":
        deliver(render_json(verification))
    elif sys.stdout is not None:
        show(render_text(verification, colour=wants_colour(sys.stdout)))
    sys.exit(0 if verification.earned else 1)


def _run_again(verification: Verification, yes: bool, timeout: float) -> Verification:
    from briefc.runs.rerun import rerun, working_folder

    if not verification.commands:
        tell("The Verification Record holds no command to run.")
        return verification
    tell(f"The recorded commands, to be run in {one_line(working_folder(verification.path))}:")
    for row in verification.commands:
        tell(f"  {one_line(row.command)}")
    if not yes and not _confirmed():
        raise BriefcError("nothing was run")
    return rerun(verification, timeout, lambda command: tell(f"Running {one_line(command)}"))


def _confirmed() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        raise BriefcError(
            "nothing was run: there is no terminal to ask on, and a record can hold a deploy; "
            "read the commands above, then pass --yes"
        )
    try:
        return click.confirm("Run them?", err=True)
    except click.Abort:
        return False
