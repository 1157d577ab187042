import click

from briefc.hosts.hook import main


# The `briefc` program answers hooks before it imports click; this serves calls made in process.
@click.command("hook", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Answer an agent's hook: edit, stop or statusline."""
    main(list(arguments))
