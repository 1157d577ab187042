import click

from briefc.cli.install import carry_out, dry_run_option, user_option
from briefc.hosts.install import HOSTS, plan_uninstall


@click.command("uninstall")
@click.argument("host", type=click.Choice(HOSTS), required=False)
@user_option
@dry_run_option
def command(host: str | None, user: bool, dry_run: bool) -> None:
    """Take back what `briefc install` added.

    With no host, from all of them. A skill or an agent that you have edited stays.
    """
    hosts = [host] if host else [name for name in HOSTS if not (user and name == "pre-commit")]
    plans = [plan_uninstall(name, user=user) for name in hosts]
    carry_out(plans, dry_run, "Nothing to remove.")
