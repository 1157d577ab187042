from typing import Any

import click

from briefc.cli.output import deliver, tell
from briefc.creating import new


@click.command("new")
@click.argument("goal")
@click.option(
    "-c", "--criterion", "criteria", multiple=True, metavar="TEXT", help="Repeat for each one."
)
@click.option(
    "--oracle",
    metavar="N|TEXT",
    help="The oracle: a criterion's number, or its text (added as the last if it is new).",
)
@click.option("--misfire", metavar="TEXT", help="How a run could pass and still be wrong.")
@click.option(
    "-t", "--task", "tasks", multiple=True, metavar="TEXT", help='"Title: objective"; repeatable.'
)
@click.option("--constraints", metavar="TEXT", help="What must not change.")
@click.option("--assumed", metavar="TEXT", help="What had to be guessed.")
@click.option("--reference", metavar="TEXT", help="What to compare with, and how to obtain it.")
@click.option("-o", "--output", "folder", metavar="FOLDER", help="Write here, not in docs/builds/.")
def command(goal: str, **contract: Any) -> None:
    """Start a Buildout in docs/builds/ and print its path.

    GOAL is one sentence that names the end state. No file is ever overwritten.
    """
    created = new(goal, **contract)
    deliver(f"{created.path}\n")
    if created.remaining:
        tell("Left to fill in:")
        for item in created.remaining:
            tell(f"  - {item}")
    tell("Next: `briefc lint` and `briefc review` the file, then set `Approved: Yes` to lock it.")
