"""Lint and export the contract a coding agent gets: a goal, tasks and acceptance criteria."""

__version__ = "0.2.1"

# The command line and the hooks start here, so nothing is imported until it is asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from briefc.brief import Brief as Brief
    from briefc.brief import Criterion as Criterion
    from briefc.brief import Task as Task
    from briefc.creating import Created as Created
    from briefc.creating import new as new
    from briefc.errors import BriefcError as BriefcError
    from briefc.export import Blocked as Blocked
    from briefc.export import render as render
    from briefc.findings import Finding as Finding
    from briefc.findings import Report as Report
    from briefc.fixing import Fixed as Fixed
    from briefc.fixing import fix as fix
    from briefc.linting import lint as lint
    from briefc.linting import lint_text as lint_text
    from briefc.loading import load as load
    from briefc.reviewing import Review as Review
    from briefc.reviewing import review as review
    from briefc.runs.progress import Overview as Overview
    from briefc.runs.progress import Progress as Progress
    from briefc.runs.progress import status as status
    from briefc.runs.verification import Verification as Verification
    from briefc.runs.verification import verify as verify

_HOMES = {
    "Blocked": "export",
    "Brief": "brief",
    "BriefcError": "errors",
    "Created": "creating",
    "Criterion": "brief",
    "Finding": "findings",
    "Fixed": "fixing",
    "Overview": "runs.progress",
    "Progress": "runs.progress",
    "Report": "findings",
    "Review": "reviewing",
    "Task": "brief",
    "Verification": "runs.verification",
    "fix": "fixing",
    "lint": "linting",
    "lint_text": "linting",
    "load": "loading",
    "new": "creating",
    "render": "export",
    "review": "reviewing",
    "status": "runs.progress",
    "verify": "runs.verification",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'briefc' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"briefc.{_HOMES[name]}"), name)
