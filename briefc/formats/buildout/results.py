"""What a record's words claim about a check: a pass, a failure, or something between."""

import re
from typing import Literal

from briefc.text import prose

# "softened" admits a failure without saying `fail`; "prose" just gives no result.
Result = Literal["pass", "fail", "softened", "prose", "skipped"]

_SOME = r"(?:[1-9]\d*|an?|one|two|three|four|five|some|several|few|single|only)"
_EXIT = r"(?:exit(?:s|ed)?|returned)\s*(?:with\s+)?(?:code|status)?[\s:=]*"
_PASSED = (
    rf"\bpass(?:e[sd]|ing)?\b|\b{_EXIT}(?:0|zero)\b|\b(?:ok|green|clean|succe(?:ss\w*|eded))\b"
    r"|\b(?:no|0|zero) (?!new|rel|real)(?:\w+ )?(?:errors|issues|failures|findings|problems)\b"
    r"|[✅✓✔]|通过"
)
BAD_EXIT = r"exit(?:s|ed)?\s*(?:with\s+)?(?:code|status)?[\s:=]*(?:[1-9]|non-?zero)"
_FAILED = (
    r"(?:fail(?:s|ed|ing|ure)?|red|error(?:ed)?|crashed|timed out|(?:did ?)?n[o']t pass\w*)\b"
    rf"|{BAD_EXIT}|not (?:green|ok|clean)\b|[❌✗✘]|失败"
)
_FAILURES = (
    r"\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?|errors?)(?= ?[,;.)|]|$| in \d)"
    r"|\b(?:failed|failures|errors)(?:: ?|=)[1-9]\d*(?=[,;)]|$)"
)
_GUESSED = r"(?:(?:as|pre)sum(?:ed|ably)|probably|(?:did )?not (?:actually )?run|untested)"
_HEDGE = (
    r"\b(?:mostly|largely|essentially|basically|effectively|almost|nearly|partial(?:ly)?|partly)"
    r"(?: all)? (?:pass|green|ok|fine|clean|work|succe)|\bpass\w*\W{1,3}(?:mostly|partial)"
    r"|\b(?:except|apart from|aside from|other than|all but|but for|save for|modulo|barring"
    r"|ignoring)\b(?![^.;]{0,60}\b(?:warn|skip|deprecat))"
    rf"|\b{_SOME} (?:(?!no\b|0\b|zero\b|with\b|and\b|for\b|that\b|pass)[\w-]{{1,30}} ){{0,3}}"
    r"(?:fail(?:s|ed|ing|ures?)|(?:is|are|still) red)\b"
    r"(?![ -](?:mode|case|path|message|scenario|handling|login|request|payment|closed))"
    r"|(?<!no )\b(?:unrelated|pre-?existing|known|intermittent) (?:\w+ )?(?:fail|error|issue)"
    r"|\b(?:pass\w*|green|ok|fine) (?:overall|enough)\b|(?<!no )\b(?:the )?remaining (?:\w+ )?fail"
    r"|\bwith failures\b|(?:\(|\bthe )failures? (?:is|are|was|were) (?:unrel|pre-?ex|known|not)"
    r"|(?<!no )(?<!not )(?<!\b0 )(?<!zero )(?<!or )\bflak(?:es?|ed|y|iness)\b"
    rf"|^{_GUESSED}\W+(?:to )?pass|^pass\w*\W{{1,4}}(?:but )?{_GUESSED}"
    r"(?= ?(?:$|[.,;:)—–-]|from|since|because|as\b|based))"
)
_MENDED = (
    r"\b(?:fixed|fixing|mended|resolved|expected fail\w*|as expected|before the (?:fix|change))\b"
    r"|\b(?:then|now)\W+(?:\w+ ){0,2}(?:pass|green)|\bpass\w* (?:on|after) (?:a |the )?(?:re|fix)"
)
# "pass (handles 2 failed uploads)" names what was tested, not how the test went.
_TESTED_FOR = r"\b(?:handles|covers|retries|simulates|injects|survives|recovers from) [^.;,()]+"
_PASSED_SINCE = r"\b(?:then|now|fixed|before)\b.{0,80}\bpass"
_NOT_YET = (
    r"\b(?:not|never|be|to)(?: yet)? (?:fixed|mended|resolved)\b"
    r"|\b(?:not|never|should|would|will|probably|expect\w*) (?:\w+ )?(?:pass|green)"
)
NOT_DONE = (
    r"(?:n/?a|none|no|skipped|pending|deferred|tbd|todo|unavailable|omitted)\W*(?:$|[(,;:—–-])"
    r"|(?:n/a|skipped|deferred|pending|unavailable)\b|none (?:was|were|available|needed|run)"
    r"|not (?:yet |been )?(?:re-?)?(?:run|done|applicable|needed|required|available|\w+ed)\b"
    r"|(?:will (?:be|re\w*|run|do)|to be|to do|could ?n[o']t|cannot|unable to)\b"
)


def result_of(words: str, *, strict: bool = True) -> Result:
    """What the words after a command claim. With `strict` they are known to be its result."""
    text = " ".join(re.sub(r"[*_]|`(?=pass|fail)|(?<=pass|fail)`", "", words.lower()).split())
    text = re.sub(r"^(?:[\s—–:|→=>(,-]|(?:result|status|now|still|also|all|both)\b)+", "", text)
    text = prose(text)
    mended = re.search(_MENDED, text) and not re.search(_NOT_YET, text)
    passed = re.search(_PASSED, text)
    if re.match(_FAILED, text):
        return "pass" if mended and re.search(_PASSED_SINCE, text) else "fail"
    if re.match(NOT_DONE, text):
        return "skipped"
    text = re.sub(_TESTED_FOR, "", text)
    if not mended:
        if re.search(_FAILURES, text):
            return "softened" if re.match(_PASSED, text) else "fail"
        if re.search(_HEDGE, text) or _short_count(text):
            return "softened" if strict or passed or "fail" in text or "flak" in text else "prose"
    first_clause = re.split(r"[.;] ", text, maxsplit=1)[0]
    claimed = passed and passed.start() < len(first_clause)
    return (
        "pass" if passed and claimed and not re.search(_NOT_YET, text[: passed.end()]) else "prose"
    )


def _short_count(text: str) -> bool:
    """Whether fewer passed than ran, as in "41/42 pass"."""
    fraction = r"(\d{1,9})(?:/| of | out of )(\d{1,9})"
    count = re.match(rf"(?:pass\w*\W+)?{fraction}(?: \w+)?(?: pass| green| ok|\)|$)", text)
    return bool(count and int(count[1]) < int(count[2]) and "skip" not in text)
