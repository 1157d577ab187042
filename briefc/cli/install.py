from collections.abc import Sequence

import click

from briefc.cli.output import deliver, show, tell
from briefc.hosts.install import HOSTS, plan_install
from briefc.hosts.install.plan import Plan
from briefc.reporters.terminal import one_line

user_option = click.option(
    "--user", is_flag=True, help="For all your projects, in your home folder."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the change, and make none.")


@click.command("install")
@click.argument("host", type=click.Choice(HOSTS))
@user_option
@dry_run_option
def command(host: str, user: bool, dry_run: bool) -> None:
    """Set briefc up in Claude Code, Codex or pre-commit.

    An agent gets a skill, a Build Review agent, an after-edit hook and a stop guard. Your own
    settings are kept, and `briefc uninstall` takes the change back.
    """
    plan = plan_install(host, user=user)
    carry_out([plan], dry_run, "Already installed; nothing to change.")
    tell("Left to you:")
    for step in plan.steps:
        tell(f"  - {step}")


def carry_out(plans: Sequence[Plan], dry_run: bool, when_idle: str) -> None:
    for plan in plans:
        if dry_run:
            deliver(plan.diff())
        else:
            for path, before, after, _ in plan.apply():
                verb = "Created" if before is None else "Removed" if after is None else "Updated"
                show(f"{verb} {one_line(path)}\n")
        for remark in plan.remarks:
            tell(f"note: {remark}")
    if not any(plan.changes for plan in plans):
        tell(when_idle)
    elif dry_run:
        tell("This was a dry run; nothing was changed.")
