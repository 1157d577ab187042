"""Why a chain stays whole, whatever its wording."""

import re

from briefc.brief import Brief, Criterion
from briefc.fixing.chains import referring_text
from briefc.formats import Parsed
from briefc.formats.masking import SUPPRESSION
from briefc.references import bare_id, find_references
from briefc.text import gist

# After one of these on its line, "AC3" surely names a criterion.
_POINTING = r"(?i)\b(?:see|per|covers|satisfies|verifies|proves|misfire|oracle)\b"


def obstacle(brief: Brief, criterion: Criterion) -> str | None:
    text, source = criterion.text.span(), criterion.span.source
    line_end = source.line(source.position(text.end)[0]).end
    if criterion.oracle:
        return "it is the oracle"
    if criterion.done:
        return "it is ticked"
    if _may_be_oracle(brief, criterion):
        return "it may be the oracle that the summary names"
    if re.search(r"(?i)[(\[]oracle[)\]]", criterion.text):
        return "it may be the oracle"
    if _names(criterion.text, criterion):
        return "its text holds its own number"
    if criterion.details:
        return "what is nested under it may belong to any of its claims"
    if sum(other.id == criterion.id for other in brief.criteria) > 1:
        return "another criterion has its number"
    if re.match(rf"[^\n]*(?:\n[ \t]+)?{SUPPRESSION}", source.text[text.end : line_end + 200]):
        return "its suppression comment may belong to any of its claims"
    after = re.sub(r"<!--.*", "", source.text[text.end : line_end])
    if after.strip() or gist(re.sub(r"\n[ \t>]*", " ", text.written)) != gist(criterion.text):
        return "there is more than its text on its lines"
    return None


def doubtful_mentions(parsed: Parsed) -> dict[str, str]:
    """By id, why a split is unsafe: it would renumber an "AC3" that may be a codec or a ticket."""
    text, own = referring_text(parsed, {}), [c.id for c in parsed.brief.criteria]
    by_number = {bare_id(name): name for name in own}
    found = {
        mention: meant
        for mention in find_references(text)
        if not mention.noun and (meant := by_number.get(bare_id(mention.ids[0])))
        if meant != mention.ids[0]
    }
    if len(set(found.values())) > 1 or any(mention.ids[1:] for mention in found):
        return {}  # It is the author's way to name criteria.
    for (start, end, _, _), meant in found.items():
        if not re.search(_POINTING, text[text.rfind("\n", 0, start) + 1 : start]):
            reason = f'it is not clear whether "{text[start:end]}" names a criterion'
            return dict.fromkeys(own[: own.index(meant) + 1], reason)
    return {}


def _may_be_oracle(brief: Brief, criterion: Criterion) -> bool:
    if brief.oracles or not brief.oracle:
        return False
    if _names(brief.oracle, criterion):
        return True
    own, stated = (set(re.findall(r"\w{4,}", gist(t))) for t in (criterion.text, brief.oracle))
    return len(own & stated) * 2 > min(len(own), len(stated))


def _names(text: str, criterion: Criterion) -> bool:
    mentioned = (name for mention in find_references(text) for name in mention.ids)
    return bare_id(criterion.id) in map(bare_id, mentioned)
