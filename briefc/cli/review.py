import shutil
import sys

import click

from briefc.cli.output import config_option, deliver, show
from briefc.reporters.review import render, render_json
from briefc.reporters.terminal import wants_colour
from briefc.reviewing import AGENTS, TIMEOUT, review, review_prompt


@click.command("review")
@click.argument("file")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--with",
    "agent",
    type=click.Choice(AGENTS),
    help="Also ask this installed agent, read-only, for what the text alone cannot settle.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="How long the agent may take.",
)
@click.option("--prompt", is_flag=True, help="Print the request, to give to any other agent.")
@config_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(
    file: str,
    format: str,
    agent: str | None,
    timeout: float,
    prompt: bool,
    config: str | None,
    no_cache: bool,
) -> None:
    """Audit a contract before it locks: the Build Review step.

    FILE may be - for standard input. Exits 1 if there is a must_fix.
    """
    if prompt and agent:
        raise click.UsageError("--prompt prints the request and --with sends it; choose one")
    if prompt:
        deliver(review_prompt(file, config=config, cache=not no_cache))
        return
    result = review(file, agent=agent, timeout=timeout, config=config, cache=not no_cache)
    if format == "json":
        deliver(render_json(result))
    else:
        width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 120)
        show(render(result, colour=wants_colour(sys.stdout), width=width))
    sys.exit(int(result.blocks))
