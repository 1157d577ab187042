"""The `briefc` command."""

import gc
import os
import sys


def main() -> None:
    # A run is short and makes few cycles, so collecting them only costs time.
    gc.disable()
    # numpy only carries data here, and its thread pool is slow to start. `verify` loads no model,
    # and must pass the user's environment to their commands as it is.
    if sys.argv[1:2] != ["verify"]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] == ["hook"]:
        # Hooks bypass click: it is slow to import, and its usage error means "block" to a host.
        from briefc.hosts.hook import main as answer_hook

        answer_hook(sys.argv[2:])
        return
    from briefc.cli import cli

    try:
        cli(prog_name="briefc")
    finally:
        gc.freeze()  # Python collects once more as it exits.


if __name__ == "__main__":
    main()
