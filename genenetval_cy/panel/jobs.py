"""Long work that the page can watch and cancel."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from genenetval_cy.errors import Cancelled


@dataclass(eq=False)
class Job:
    """A `Progress` callback that remembers how far the work is."""

    name: str
    stage: str = ""
    done: int = 0
    total: int = 0
    cancelled: bool = False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled("Cancelled.")
        self.stage, self.done, self.total = stage, done, total


class Jobs:
    """The running jobs. A new one cancels an older one of the same name."""

    def __init__(self) -> None:
        self._running: dict[str, Job] = {}
        self._lock = threading.Lock()

    @contextmanager
    def start(self, name: str) -> Iterator[Job]:
        job = Job(name)
        with self._lock:
            self.cancel(name)
            self._running[name] = job
        try:
            yield job
        finally:
            with self._lock:
                if self._running.get(name) is job:
                    del self._running[name]

    def cancel(self, name: str) -> None:
        if job := self._running.get(name):
            job.cancelled = True

    def cancel_all(self) -> None:
        for name in list(self._running):
            self.cancel(name)

    def report(self) -> list[Job]:
        return [job for job in list(self._running.values()) if job.stage]
