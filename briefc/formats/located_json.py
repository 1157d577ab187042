"""JSON whose strings and objects know where in the file they were written."""

import json
import re
from json.decoder import JSONObject, scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from briefc.errors import FileError
from briefc.text import Source, Span, Text


class Record(dict[str, Any]):
    span: Span

    def text(self, key: str) -> Text | None:
        value = self.get(key)
        return value.trimmed() or None if isinstance(value, Text) else None

    def entries(self, key: str) -> list[Any]:
        value = self.get(key)
        return value if isinstance(value, list) else []

    def records(self, key: str) -> list["Record"]:
        return [entry for entry in self.entries(key) if isinstance(entry, Record)]


def read_record(source: Source) -> Record:
    """The object that the file holds. Its strings are `Text`s of one line."""

    def parse_string(text: str, start: int, strict: bool) -> tuple[Text, int]:
        value, end = scanstring(text, start, strict)
        runs, saved = [(0, start)], 0
        for escape in re.finditer(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.", text[start:end]):
            saved += len(escape[0]) - 1
            runs.append((escape.end() - saved, start + escape.end()))
        # Half a surrogate pair can be escaped in JSON, but cannot be printed.
        value = re.sub(r"[\r\n\0]", " ", value.encode(errors="replace").decode())
        return Text(value, source, tuple(runs)), end

    def parse_object(place: tuple[str, int], *options: Any) -> tuple[Record, int]:
        pairs, end = JSONObject(place, *options)
        record = Record(pairs)
        record.span = Span(source, place[1] - 1, end)
        return record, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string, decoder.parse_object = parse_string, parse_object
    decoder.scan_once = py_make_scanner(decoder)
    try:
        record = decoder.decode(source.text)
    except (ValueError, RecursionError) as error:
        raise FileError(source.path, f"is not valid JSON: {error}") from error
    if not isinstance(record, Record):
        raise FileError(source.path, "is not a JSON object")
    return record
