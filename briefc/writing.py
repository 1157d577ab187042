"""Write a user's file so that a failure part of the way loses nothing."""

import os
import shutil
import tempfile
from contextlib import suppress

from briefc.errors import FileError, os_cause


def write_file(path: str, text: str, *, overwrite: bool) -> None:
    """Write `text` exactly, as UTF-8. A replaced file keeps its mode, and a link its target."""
    data = text.encode(errors="backslashreplace")
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        if overwrite and os.path.isfile(path):
            _replace(os.path.realpath(path), data)
        else:
            with open(path, "wb" if overwrite else "xb") as file:
                file.write(data)
    except OSError as error:
        raise FileError(path, f"cannot be written: {os_cause(error)}") from error


def _replace(path: str, data: bytes) -> None:
    # Renaming over a file would ignore that it is read-only.
    os.close(os.open(path, os.O_WRONLY))
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".briefc-")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(temporary, os.stat(path).st_uid, os.stat(path).st_gid)
        shutil.copymode(path, temporary)
        os.replace(temporary, path)
    except BaseException:
        os.remove(temporary)
        raise
