import re
from collections.abc import Iterator

from briefc.brief import Brief
from briefc.checks.context import Context
from briefc.findings import Problem

_DECLINED = r"(?i)[\W_]*(?:none|n/?a|no reference|not applicable)\b|[\W_]*$"
_ADDRESS = (
    r"`[^`<][^`]*`|\w://\S|\]\(\S|(?<!\S)[.~]{0,2}/\w|\b(?i:doi|isbn|arxiv|rfc)[: ]*\d"
    r"|\w\.(?:com|org|net|io|dev|app|gov|edu|md|txt|pdf|png|jpe?g|svg|html?|csv|json|ya?ml|docx)\b"
    r"|\w/[\w.-]+(?:/|\.\w)"
)
_TEMPORARY = r"(?i)(?<![\w.])(?:/private)?/(?:tmp|var/folders|var/tmp)/[^\s`]+|\\Temp\\[^\s`]+"


def check(brief: Brief, context: Context) -> Iterator[Problem]:
    reference = brief.reference
    if not reference or re.match(_DECLINED, reference):
        return
    if not re.search(_ADDRESS, reference):
        span, message = reference.span(), "The reference gives no command, address or path"
    elif (found := re.search(_TEMPORARY, reference)) and not _is_made_there(reference):
        span, message = reference.span(*found.span()), "The reference is a temporary file"
    else:
        return
    yield Problem(
        "unobtainable-reference",
        "warning",
        span,
        message,
        "Write `**Reference:** NAME — re-obtain with` and a command, address or repository path "
        "in backticks, or leave the reference out.",
    )


def _is_made_there(reference: str) -> bool:
    """A command may well download the reference to a temporary file."""
    return bool(re.search(r"\w://|`\w[\w.-]* [^`]*/tmp/[^`]*`", reference))
