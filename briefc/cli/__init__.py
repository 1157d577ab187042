"""Thin click commands. Each is the `command` of the module with its name."""

import sys
from importlib import import_module
from typing import Any

import click

from briefc import __version__
from briefc.cli.output import tell
from briefc.errors import BriefcError, os_cause, unknown

COMMANDS = (
    "lint",
    "export",
    "new",
    "review",
    "verify",
    "status",
    "rules",
    "explain",
    "install",
    "uninstall",
    "hook",
)


class _Commands(click.Group):
    """Imports only the command that is run, and turns failures into exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(unknown("command", cmd_name, COMMANDS))
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BriefcError as error:
            tell(f"error: {error}")
        except BrokenPipeError:
            raise  # click ends quietly.
        except OSError as error:
            tell(f"error: {error.filename or 'output'}: {os_cause(error)}")
        except KeyboardInterrupt:
            sys.exit(130)
        sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-V", "--version", message="briefc %(version)s")
def cli() -> None:
    """Lint and export the contract a coding agent gets: a goal, tasks and acceptance criteria.

    Exit codes: 0 nothing to report at the failing level, 1 findings, 2 could not do the job.
    """
