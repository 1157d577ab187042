import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem

# A match can hold half of an emphasis or a link.
_BETWEEN_WORDS = r"(?<=\w)(?:[*_~]{1,3}|\]\([^()]*\))?\s+[*_~\[]{0,3}(?=\w)"


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    for rule in context.settings.custom_rules:
        for criterion in brief.criteria:
            claim = criterion.claim
            found = [at for name, *at in context.verdicts[claim].matches if name == rule.name]
            if found:
                words = claim[found[0][0] : found[0][1]]
                words = re.sub(_BETWEEN_WORDS, " ", words)
                marks = tuple(claim.span(*at) for at in found)
                message, help = (
                    text.replace("{match}", words) for text in (rule.message, rule.help)
                )
                yield Problem(rule.name, rule.severity, marks[0], message, help, criterion, marks)
