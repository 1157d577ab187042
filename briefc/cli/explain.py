import click

from briefc.cache import Cache
from briefc.cli.output import config_option, deliver
from briefc.config import SettingsFinder
from briefc.rulebook import page, rule_names


@click.command("explain")
@click.argument("rule")
@config_option
def command(rule: str, config: str | None) -> None:
    """Say why a rule exists, with a bad and a good example."""
    if rule not in rule_names():
        with Cache() as cache:
            settings = SettingsFinder(cache, config).for_file("-")
        for own in settings.custom_rules:
            if own.name == rule:
                deliver(f"# {rule}\n\n{own.message}\n\nLevel: {own.severity}.\n\n{own.help}\n")
                return
    deliver(page(rule).markdown)
