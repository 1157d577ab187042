"""Wait for another program, and leave nothing of it running."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def wait_and_end(process: "subprocess.Popen[bytes]", timeout: float) -> int | None:
    """The exit code, or None at the time limit. Start the process with `start_new_session`."""
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
