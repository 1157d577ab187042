"""Sets of shared rules, from which each format makes its profile."""

WORDING = frozenset({"score", "and-chain", "feel-based", "missing-evidence", "wording-not-judged"})
# What holds for criteria in any workflow.
ANY_CRITERIA = WORDING | {"duplicate-criterion", "duplicate-number", "placeholder"}
# All that can be asked of a bare list.
LIST = ANY_CRITERIA | {
    "criteria-count",
    "missing-oracle",
    "no-criteria",
    "several-oracles",
    "several-sentences",
}
# What holds for tasks in any workflow.
TASKS = frozenset(
    {"command-cannot-fail", "dependency-cycle", "placeholder-command", "unknown-dependency"}
)
CONTRACT = (
    LIST | TASKS | {"missing-goal", "missing-misfire", "task-count", "unobtainable-reference"}
)
# Where a workflow sets no counts and knows no oracle.
WORKFLOW = ANY_CRITERIA | TASKS
