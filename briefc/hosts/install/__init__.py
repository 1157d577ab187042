"""Add briefc to a host's files, and take it out again. A `Plan` is made before any is written."""

import os
import shutil
import sys

from briefc.errors import BriefcError, unknown
from briefc.hosts.install.plan import Plan, Setup, adding, removing
from briefc.sources.discovery import project_root

HOSTS = ("claude", "codex", "pre-commit")


def plan_install(host: str, *, user: bool = False) -> Plan:
    """What installing would change, in this project or, with `user`, in the home folder."""
    setup = _setup(host, user)
    command = shutil.which("briefc")
    if command is None:
        raise BriefcError(
            "`briefc` is not on PATH, and the hooks call it by that name so that settings can be "
            "shared; install it with pipx or `uv tool`, or add its folder to PATH"
        )
    plan = adding(setup)
    if sys.prefix != sys.base_prefix and command.startswith(os.path.join(sys.prefix, "")):
        step = f"`briefc` is in a virtual environment, so run {setup.name} with that one active."
        return plan._replace(steps=(*plan.steps, step))
    return plan


def plan_uninstall(host: str, *, user: bool = False) -> Plan:
    return removing(_setup(host, user))


def _setup(host: str, user: bool) -> Setup:
    if host not in HOSTS:
        raise BriefcError(unknown("host", host, HOSTS))
    if host == "pre-commit":
        from briefc.hosts.install.pre_commit import pre_commit

        if user:
            raise BriefcError("pre-commit is set up per project; leave out --user")
        return pre_commit(project_root())
    from briefc.hosts.install.agents import claude, codex

    return (claude if host == "claude" else codex)(None if user else project_root())
