"""Every format, with what is known of it before its module is imported. To add one, add a row."""

from typing import NamedTuple


class Listing(NamedTuple):
    name: str  # with `_` for `-`, also its module in this package
    # A file of this format holds one of these, in lower case with single spaces and no `*`.
    signs: tuple[str, ...]
    usual_folders: tuple[str, ...] = ()
    # Where a brief is a folder: the files that are read together, `*` standing for any text.
    files: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()  # they belong to the folder, but hold no contract


_CHANGE = ("proposal.md", "tasks.md", "specs/*spec.md", ".openspec.yaml")

# In the order they are tried.
LISTINGS = (
    Listing("buildout", ("build", "rounds"), ("docs/builds",)),
    Listing(
        "pilot-spec", ("approved:", "iterations:", "type: feature", "type: bugfix"), ("docs/plans",)
    ),
    Listing(
        "circuit",
        (
            *("brief:", "output types", "verification commands", "slices", "adjacent-output"),
            *("plan: ", "verification results", "result:", "pr summary", "verdict", "active run"),
        ),
        (".circuit/circuit-runs",),
        ("brief.md", "plan.md", "verification.md", "review.md", "result.md", "active-run.md"),
        ("analysis.md", "implementation-handoff.md"),
    ),
    Listing(
        "autopilot",
        ("spec:", "[depends:", "[mode:", '"tasks"'),
        (".autopilot",),
        ("spec.md", "progress.json"),
    ),
    Listing(
        "foundation",
        (
            "] t0",
            "[kind:",
            "[paths:",
            "[claims:",
            '"claims"',
            '"providers"',
            "coupling:",
            "schema:",
        ),
        ("openspec/changes",),
        (*_CHANGE, "evidence.yaml", "execution.yaml"),
        ("design.md",),
    ),
    Listing(
        "speckit",
        ("feature specification", "feature branch", "fr-0", "sc-0", "] t0", "] t1", "] [t0"),
        ("specs",),
        ("spec.md", "tasks.md"),
        (
            *("plan.md", "research.md", "data-model.md", "quickstart.md"),
            *("checklists/*.md", "contracts/*.md"),
        ),
    ),
    Listing(
        "kiro",
        ("requirement", "bug analysis", "] 1"),
        (".kiro/specs",),
        ("requirements.md", "bugfix.md", "tasks.md"),
        ("design.md",),
    ),
    Listing(
        "openspec",
        ("requirement", "what changes", "] 1.", "# 1.", "openspec"),
        ("openspec/changes", "openspec/specs"),
        _CHANGE,
        ("design.md",),
    ),
    Listing("draft", ("",)),
)
# Finished work, which a search of the usual folders leaves alone.
ARCHIVES = ("openspec/changes/archive",)


def fits(name: str, patterns: tuple[str, ...]) -> bool:
    """Whether a path within a folder, written with `/`, is one of a listing's files."""
    name = name.lower()
    for pattern in patterns:
        start, star, end = pattern.partition("*")
        if name.startswith(start) and name.endswith(end) if star else name == pattern:
            return True
    return False
