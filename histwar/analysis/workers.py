"""Hands runs to an executor, and gives back their results as they come."""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import islice
from typing import Any, TypeVar

import loky
import psutil

from histwar.errors import InputError
from histwar.players.campaigns import RunConfig, RunOutcome, run

K = TypeVar("K")
# Enough to keep a cluster busy, and few enough that a long study is not all held at once.
MOST_IN_FLIGHT = 256
POLL_SECONDS = 0.1
WATCH_SECONDS = 0.5


def check_executor(given: Any) -> None:
    submits = callable(getattr(given, "submit", None)) and not isinstance(given, type)
    if given is not None and not submits:
        raise InputError(
            f"executor is a concurrent.futures executor or a Dask client, not {given!r:.40}."
        )


def _end_with(owner: int) -> None:
    """An owner that is killed has no chance to stop its workers."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(owner)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(WATCH_SECONDS)
    os._exit(1)


def _start_worker(owner: int) -> None:
    # Ctrl-C reaches every process, and it is for the one that keeps the results to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(owner,), daemon=True).start()


@contextmanager
def _own_pool(workers: int) -> Iterator[Executor]:
    """Unlike the standard pool, loky needs no guard in a script or notebook on Windows or macOS."""
    pool = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def own_pool(tasks: int) -> AbstractContextManager[Executor]:
    """With a worker for each core."""
    return _executor(None, tasks)


def _executor(given: Any, tasks: int) -> AbstractContextManager[Executor]:
    """One that is given is left running. A number is of the workers in a pool of our own."""
    if isinstance(given, int | None):
        return _own_pool(min(given or loky.cpu_count(), tasks, MOST_IN_FLIGHT))
    return nullcontext(given.get_executor(pure=False) if hasattr(given, "get_executor") else given)


def finished_runs(
    tasks: list[tuple[K, RunConfig, int]], given: Any, cancelled: Callable[[], bool]
) -> Generator[tuple[K, RunOutcome], None, None]:
    """Each task is a key, a configuration and a seed. Raises BrokenExecutor if a worker dies."""
    waiting = iter(tasks)
    flying = dict[Future[RunOutcome], K]()
    with _executor(given, len(tasks)) as executor:
        try:
            while not cancelled():
                for key, config, seed in islice(waiting, MOST_IN_FLIGHT - len(flying)):
                    flying[executor.submit(run, config, seed)] = key
                if not flying:
                    return
                done = wait(flying, POLL_SECONDS, FIRST_COMPLETED).done
                # Failures come last, so that no finished run is lost with them.
                for future in sorted(done, key=lambda each: each.exception() is not None):
                    yield flying.pop(future), future.result()
        finally:
            # Killing loky's workers fails whatever is left, and it objects to cancelled futures.
            for future in () if isinstance(given, int | None) else flying:
                future.cancel()
