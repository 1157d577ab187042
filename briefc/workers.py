"""Spread work over the cores. Threads would share one interpreter, so these are processes."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from briefc.errors import BriefcError

# Each loads the wording model, and spreads that part of its work over threads.
MAX_WORKERS = 4
_In = TypeVar("_In")
_Out = TypeVar("_Out")
_workers = 1  # in a worker, how many there are


def own_cores() -> int:
    """This process's share of the cores: further threads would only push each other aside."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, (cores or 1) // _workers)


def _become_worker(count: int) -> None:
    global _workers
    _workers = count
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.


def in_workers(work: Callable[[_In], _Out], batches: Sequence[_In]) -> Iterator[_Out]:
    """`map(work, batches)`, in forked processes where forking is safe."""
    # Other ways to start a process import the caller's script again, and take longer.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    count = min(own_cores(), len(batches), MAX_WORKERS) if may_fork else 1
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if count == 1 or multiprocessing.current_process().daemon:
        yield from map(work, batches)
        return
    try:
        pool = ProcessPoolExecutor(
            count, multiprocessing.get_context("fork"), _become_worker, (count,)
        )
    except (OSError, NotImplementedError):  # A sandbox may have no shared memory for the queues.
        yield from map(work, batches)
        return
    try:
        yield from pool.map(work, batches)
    except BrokenExecutor as error:
        raise BriefcError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)
