"""Paths as code hosts want them."""

import os
from functools import lru_cache

from briefc.sources import STDIN
from briefc.sources.git import repository_root


def from_repository_root(path: str) -> str:
    """`path` from the root of its repository, with links resolved and forward slashes.

    Outside a repository it starts from the working folder, or is absolute if it is not in it.
    """
    return path if path == STDIN else _from_root(os.path.abspath(path), os.getcwd())


@lru_cache(maxsize=64)
def _from_root(path: str, working_folder: str) -> str:
    real = os.path.realpath(path)
    root = repository_root(os.path.dirname(real)) or os.path.realpath(working_folder)
    return real.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
