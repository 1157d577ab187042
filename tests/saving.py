"""The ways people save and type a Markdown file. None may change what briefc finds in it."""

import re


def _outside_fences(change):
    def apply(text):
        pieces = re.split(r"(?ms)(^ *```.*?^ *```)", text)
        return "".join(piece if n % 2 else change(piece) for n, piece in enumerate(pieces))

    return apply


def _sub(pattern, replacement):
    return _outside_fences(lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE))


def _numbered(text):
    lines, number = [], 0
    for line in text.split("\n"):
        if line.startswith("- "):
            number += 1
            line = f"{number}. {line[2:]}"
        elif line.startswith(" ") and number:
            line = " " * len(str(number)) + line
        elif line:
            number = 0
        lines.append(line)
    return "\n".join(lines)


def _curly(text):
    def curl(found):
        return found[0] if found[0][0] == "`" else f"“{found[1]}”" if found[1] else "’"

    return re.sub(r"`[^`\n]*`|\"([^\"\n]+)\"|(?<=\w)'(?=\w)", curl, text)


WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing spaces": _sub(r"(?<=\S)$", "  "),
    "tabs after bullets": _sub(r"^(-|\d+\.) ", "\\1\t"),
    "tab indents": _sub(r"^ {2,4}(?=\S)", "\t"),
    "no-break spaces": _sub(r"(?<=[\w:#\]-]) (?=[\w\[(])", "\xa0"),
    "curly quotes": _outside_fences(_curly),
    "star bullets": _sub(r"^( *)- ", r"\1* "),
    "plus bullets": _sub(r"^( *)- ", r"\1+ "),
    "numbered bullets": _outside_fences(_numbered),
    "capital X": _sub(r"\[x\]", "[X]"),
    "setext headings": _sub(
        r"^(##?) (.+)$", lambda found: f"{found[2]}\n{'===' if found[1] == '#' else '---'}"
    ),
    "lower-case headings": _sub(r"^##+ [A-Za-z ]+$", lambda found: found[0].lower()),
    "front matter": lambda text: f"---\ntitle: Notes\ntags:\n  - plans\n---\n\n{text}",
}
