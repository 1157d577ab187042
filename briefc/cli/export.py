import sys

import click

from briefc.cli.output import config_option, deliver, show_report, tell
from briefc.export import Blocked, export_file
from briefc.export.targets import TARGETS
from briefc.text import counted


def _by_name(context: object, option: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.partition("=")[::2] for each in given]
    if not all(name.strip() and text.strip() for name, text in pairs):
        raise click.BadParameter('write it as NAME=TEXT, as in "Approach=Extend the parser"')
    return dict(pairs)


@click.command("export")
@click.argument("file")
@click.option("--to", type=click.Choice(list(TARGETS)), default="generic", show_default=True)
@click.option("-o", "--output", metavar="PATH", help="Write here, not to standard output.")
@click.option("--goal", metavar="TEXT", help="The goal, for a list that has none.")
@click.option("--oracle", metavar="ID", help="The criterion to mark as the oracle.")
@click.option("--criteria", metavar="IDS", help="Export only these criteria, as in 1,3,5-7.")
@click.option("--verify", metavar="COMMAND", multiple=True, help="A command that checks the work.")
@click.option(
    "--section",
    "sections",
    metavar="NAME=TEXT",
    multiple=True,
    callback=_by_name,
    help="A section that the target needs, such as Approach.",
)
@click.option("--template", metavar="FILE", help="Your own jinja2 template for the target.")
@click.option("--force", is_flag=True, help="Export despite errors, and overwrite PATH.")
@config_option
def command(
    file: str,
    to: str,
    output: str | None,
    goal: str | None,
    oracle: str | None,
    criteria: str | None,
    verify: tuple[str, ...],
    sections: dict[str, str],
    template: str | None,
    force: bool,
    config: str | None,
) -> None:
    """Lint a brief, then render it for an agent or another workflow.

    FILE may be a workflow's folder, or - for standard input. With -o, the claude and codex
    targets print a /goal line to paste. The circuit and openspec targets write a folder.
    """
    try:
        exported = export_file(
            file,
            to,
            output=None if output == "-" else output,
            goal=goal,
            oracle=oracle,
            criteria=None if criteria is None else criteria.split(","),
            verify=verify,
            sections=sections,
            template=template,
            force=force,
            config=config,
        )
    except Blocked as blocked:
        show_report(blocked.report, sys.stderr)
        tell("Nothing was exported. Mend the errors, or pass --force.")
        sys.exit(1)
    for remark in exported.remarks:
        tell(f"note: {remark}")
    if found := exported.report.at_least("warning"):
        tell(f"note: `briefc lint` reports {counted(len(found), 'finding')} on this brief")
    for path in exported.written:
        tell(f"Wrote {path}")
    deliver(exported.text)
