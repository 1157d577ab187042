"""Where briefc keeps things. The hooks start here, so it imports almost nothing."""

import os
import sys


def cache_folder() -> str:
    """No project setting reaches this, so a repository cannot bring its own results."""
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    # A relative path would resolve inside whichever repository is being linted.
    if not os.path.isabs(chosen):
        usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}
        chosen = os.path.expanduser(usual.get(sys.platform, "~/.cache"))
    return os.path.join(chosen, "briefc")


def data_folder(name: str) -> str:
    """`rules` or `templates`: inside the package once installed, and beside it in a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    installed = os.path.join(package, name)
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(package), name)
