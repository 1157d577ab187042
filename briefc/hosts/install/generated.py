"""A file that briefc writes whole. Its last line shows whether anyone has changed it since."""

from collections.abc import Iterator

from briefc.export.templating import fill
from briefc.hosts.store import checksum
from briefc.text import Source


class Generated:
    def __init__(self, path: str, template: str, host: str) -> None:
        self.path = path
        self._template = template
        self._host = host

    def with_briefc(self, text: str | None) -> str:
        current = self._stamped(fill(self._template, {"host": self._host}))
        if text is None:
            return current
        return current if self._is_untouched(text) and self._plain(text) != current else text

    def without_briefc(self, text: str) -> str | None:
        return None if self._is_untouched(text) else text

    def remarks(self, text: str) -> Iterator[str]:
        if not self._is_untouched(text):
            yield f"{self.path} holds text that briefc did not write, so it was left as it is"

    def _stamped(self, body: str) -> str:
        stamp = f"Written by briefc install ({checksum(body):08x})."
        return body + (f"\n# {stamp}\n" if self.path.endswith(".toml") else f"\n<!-- {stamp} -->\n")

    def _is_untouched(self, text: str) -> bool:
        body = self._plain(text).rpartition("\n\n")[0] + "\n"
        return self._plain(text) == self._stamped(body)

    def _plain(self, text: str) -> str:
        """git and editors change line ends on their own."""
        return Source(self.path, text).text.rstrip() + "\n"
