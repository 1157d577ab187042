"""What a check may know besides the brief."""

from collections.abc import Mapping
from typing import NamedTuple

from briefc.brief import Brief
from briefc.config import Settings
from briefc.verdicts import Verdict


class Context(NamedTuple):
    settings: Settings
    verdicts: Mapping[str, Verdict]  # by each criterion's `claim`
    locked: Brief | None = None  # the contract as it was first locked
