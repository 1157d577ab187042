import json

import click

from briefc.cache import Cache
from briefc.cli.output import config_option, deliver
from briefc.config import SettingsFinder
from briefc.rulebook import page, rule_names


@click.command("rules")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@config_option
def command(format: str, config: str | None) -> None:
    """List the rules, each with its highest level under your settings."""
    with Cache() as cache:
        settings = SettingsFinder(cache, config).for_file("-")
    rules = [(p.name, p.level.split()[0].strip(".,;"), p.summary) for p in map(page, rule_names())]
    rules += [(rule.name, rule.severity, rule.message) for rule in settings.custom_rules]
    chosen = dict(settings.severity)
    rules = [
        (name, chosen.get(name, level) if settings.enables(name) else "off", summary)
        for name, level, summary in rules
    ]
    if format == "json":
        keys = ("name", "severity", "summary")
        deliver(json.dumps([dict(zip(keys, rule, strict=True)) for rule in rules], indent=2) + "\n")
    else:
        width = max(len(name) for name, _, _ in rules)
        deliver("".join(f"{name:{width}}  {level:7}  {about}\n" for name, level, about in rules))
