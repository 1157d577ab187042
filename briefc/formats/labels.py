"""What stands beside an entry's text: `Criterion 2:`, `Task 1:`, `(oracle)`, `[MISFIRE]`."""

import re

from briefc.text import Text, fold, prose

ASIDE = r"[*_]*(?:\([^()]{1,200}\)|\[[^\[\]]{1,200}\]|（[^（）]{1,200}）)[*_]*"
CRITERION_LABEL = re.compile(
    r"(?:\*\*|__)?(?:(?i:criteri(?:on|a))\s*#?(?P<number>\d{1,6}[a-z]?(?:\.\d+)?)"
    r"|#(?P<hash>\d{1,4})(?= )"
    r"|(?P<code>(?:AC|SC|FR|NFR|REQ)[- ]?#?\d{1,6}(?:\.\d+)*[a-z]?|[CR]\d{1,3}(?=\**\s?[:.(])))\b"
    rf"(?P<asides>(?:\**\s*{ASIDE}){{0,3}})(?P<close>[*_]*\s*(?:[:：]|[.)](?=[\s*])|[—–-](?=\s))|)"
)
# Labels that count only at the start of what is already known to be a criterion.
DRESSED_LABEL = (
    r"(?:[^\w\x00-\xff]{1,3}\s*)?(?:\*\*|__)?(?:(?P<open>[\[(]|`(?=[^`]+`[*_]*(?::| [—–-] )))?"
    r"(?:(?i:criterion) #?(?=\d{1,4}[a-z]?(?(open)|[*_]*[:.]))|(?=[AS]C))"
    r"(?P<name>(?:[AS]C[- ]?)?\d{1,4}(?:\.\d{1,3})*[a-z]?)\b(?(open)[\])`](?![(\[]))"
    r"|#?(?P<number>\d{1,3}(?:\.\d{1,3})+|\d{1,3}(?=[*_]*[:.)]|\ufe0f?\u20e3))(?:\ufe0f?\u20e3)?)"
    r"(?:\*\*|__)?(?:[:.)]|\s[—–-])?(?:\*\*|__)?\s+(?=\S)"
)
TASK_LABEL = re.compile(
    r"(?i)(?:\*\*)?(?:task|step)\s*#?(?P<number>\d{1,6}(?:\.\d+)*[a-z]?)\b"
    rf"(?:\s*{ASIDE})?(?P<close>\**\s*(?:[:：.)]|[—–-](?=\s)|$))"
)
_ORACLE = r"(?:(?:this is )?the )?oracle(?: criterion)?"
_BRACKETED = rf"[(\[（](?P<word>{_ORACLE}|(?:the )?misfire(?: guard)?)[)\]）](?!\()"
_STRESSED = rf"[*_]{{0,3}}{_BRACKETED}[*_]{{0,3}}"
# Patterns rather than compiled ones: most texts hold neither word.
_LEADING_MARK = (
    rf"(?i)(?:[^\w\x00-\xff]{{1,3}}\s)?(?:{_STRESSED}(?:\s?:[*_]{{0,3}}|\s[—–-])?(?:\s+|$)"
    r"|(?P<stress>[*_]{0,3})oracle(?: criterion)?"
    r"(?:\s?[:：](?P=stress)|(?P=stress)(?:\s?[:：]|\s[—–-]))\s+)"
)
_TRAILING_MARK = (
    rf"(?i)\s(?:[—–-]\s)?(?:{_STRESSED}|(?:←|<-+)\s?{_ORACLE}|(?<=[—–.] )\*\*oracle\*\*"
    r"|(?<=[—–-] )(?-i:oracle|ORACLE))(?P<stop>\.?)$"
)
# At the end of a name, a sentence or a cell. Within a clause it is subject matter.
_INNER_MARK = rf"(?i) (?P<opens>(?<=[:.] )|(?<=:\*\* ))?{_BRACKETED}(?(opens)|(?=\**:|\. | \|))"


def has_label(line: str) -> bool:
    found = CRITERION_LABEL.match(fold(line)) or TASK_LABEL.match(fold(line))
    return bool(found and found["close"])


def unmarked(text: Text, *, inside: bool = False) -> tuple[Text, list[str]]:
    """The text without the marks at its ends, or also `inside` it, and what they said."""
    marks: list[str] = []
    lowered = text.lower()
    if "oracle" in lowered or "misfire" in lowered:
        while len(marks) < 8 and (found := re.match(_LEADING_MARK, fold(text))):
            marks.append(found["word"] or "oracle")
            text = text.part(found.end())
        while len(marks) < 8 and (found := re.search(_TRAILING_MARK, fold(text))):
            marks.append(found["word"] or "oracle")
            stop = text.part(found.start("stop"))
            text = text.part(0, found.start()).trimmed()
            text = text if text.endswith(".") else Text.joined([text, stop], "")
        if inside and (found := re.search(_INNER_MARK, prose(text))):
            marks.append(found["word"])
            text = Text.joined([text.part(0, found.start()), text.part(found.end())], "")
    return text, marks


def holds_oracle_mark(text: str) -> bool:
    """Whether `(oracle)` stands anywhere in it, even where it would not count as a mark."""
    return bool(re.search(r"(?i)[(\[]oracle[)\]]", text))


def says_oracle(aside: str) -> bool:
    return bool(re.search(rf"(?i)(?:^|[,;]\s*){_ORACLE}\s*(?:$|[,;:—–])", aside))
