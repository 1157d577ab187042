"""Find the commands in what a file says about verifying."""

import re
from collections.abc import Iterable, Iterator

from briefc.formats.markdown import Block, split_label, walk
from briefc.text import CODE_SPAN, Text, fold

_RUNNERS = (
    "npm|npx|pnpm|yarn|bunx?|deno|node|python3?|pytest|uv|poetry|tox|ruff|mypy|cargo|dotnet|mvn|"
    "gradle|bundle|rspec|tsc|vitest|jest|sh|bash|curl|docker|git|grep|rg|echo|printf|exit|make|go"
)
# Without backticks: a known program, a script, or a word that stands where a command should.
_BARE = (
    rf"(?!make sure|go to|exit (?:code|status))(?:{_RUNNERS})(?: |$)|\./\w|(?:true|:)$"
    r"|[a-z][\w./-]*(?: [\w./:-]+){0,3} --?[a-zA-Z]"
    r"|(?i:(?:todo|tbd|fixme)\b|replace-with)|<[^<>]+>$|\[[^\[\]]+\]$|\.\.\.$|…$"
)


def command_in(text: Text | None) -> Text | None:
    """The command that a line opens with, if it is not prose."""
    if not text:
        return None
    if found := re.match(rf"(?:(?i:run|execute):? |\*\*)?(?P<code>{CODE_SPAN})", fold(text)):
        ticks = len(found["ticks"])
        return text.part(found.start("code") + ticks, found.end() - ticks).trimmed()
    return text if re.match(_BARE, fold(text)) else None


def commands_in(value: Text | None, blocks: Iterable[Block]) -> tuple[Text, ...]:
    """The commands after a label and in the blocks below it. With a fence, lists only comment."""
    below = list(walk(blocks))
    found = [command_in(value)]
    if fences := [block for block in below if block.kind == "fence" and _is_shell(block)]:
        found += [command for fence in fences for command in _fenced(fence)]
    else:
        for block in (block for block in below if block.kind in ("item", "paragraph")):
            lines = block.lines if block.kind == "paragraph" else [block.text]
            found += [command_in(line) or command_in(split_label(line)[1]) for line in lines]
    return tuple(command for command in found if command)


def _is_shell(fence: Block) -> bool:
    language = fence.span.written.partition("\n")[0].strip("`~ \t").lower()
    return language in ("", "console", "shell", "cmd", "powershell") or language.endswith("sh")


def _fenced(fence: Block) -> Iterator[Text]:
    margin = fence.span.source.position(fence.span.start)[1] - 1
    lines = [line.part(min(margin, len(line) - len(line.lstrip()))) for line in fence.lines]
    lines = [line for line in lines if line.strip()]
    if any(re.search(r"<<|^\s*(?:fi|done|esac|\})\s*$", line) for line in lines):
        yield Text.joined(lines, "\n")  # A script: its lines mean nothing alone.
        return
    prompted = any(line.startswith("$ ") for line in lines)
    pending: list[Text] = []
    for line in lines:
        is_filler = (
            re.match(r"""\s*echo .*(?:==|--- |\.\.\.|:["']$)|\s*\.\.\.$""", line) and lines[1:]
        )
        if not pending and (line.lstrip().startswith("#") or is_filler):
            continue
        if pending or not prompted or line.startswith("$ "):
            pending.append(line.part(2) if line.startswith("$ ") else line)
        if pending and not line.rstrip().endswith(("\\", "&&", "|")):
            yield Text.joined(pending, "\n").trimmed()
            pending = []
    if pending:
        yield Text.joined(pending, "\n").trimmed()
