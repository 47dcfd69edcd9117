"""The page's requests as jobs, which it can watch and cancel.

Each runs in a thread of its own, and the page asks again until it is done. So no connection is
held for long: a browser has only five or six, and Cancel must always find one free.
"""

import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from genenetval_cy.errors import Cancelled

_SECONDS_KEPT_UNCOLLECTED = 300.0


@dataclass(eq=False)
class Job:
    """A `Progress` callback that remembers how far its work is, and holds the outcome."""

    id: int
    name: str
    stage: str = ""
    done: int = 0
    total: int = 0
    cancelled: bool = False
    outcome: Future[Any] = field(default_factory=Future)
    ended: float = float("inf")

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled("Cancelled.")
        self.stage, self.done, self.total = stage, done, total

    def run(self, work: Callable[["Job"], Any]) -> None:
        try:
            self.outcome.set_result(work(self))
        except Exception as error:
            self.outcome.set_exception(error)
        self.ended = time.monotonic()


class Jobs:
    """The jobs that are running, or whose outcome the page has yet to collect."""

    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._ids = itertools.count(1)

    def start(self, name: str, work: Callable[[Job], Any], stage: str = "") -> Job:
        """Begin `work`. A job is shown to the user once it has a `stage`."""
        for old in self._all():
            if time.monotonic() - old.ended > _SECONDS_KEPT_UNCOLLECTED:
                self.forget(old)
        job = Job(next(self._ids), name, stage)
        self._jobs[job.id] = job
        threading.Thread(target=job.run, args=(work,), name=name, daemon=True).start()
        return job

    def get(self, job_id: int) -> Job | None:
        return self._jobs.get(job_id)

    def forget(self, job: Job) -> None:
        self._jobs.pop(job.id, None)

    def cancel(self, *names: str) -> None:
        for job in self._all():
            job.cancelled |= job.name in names

    def cancel_all(self) -> None:
        for job in self._all():
            job.cancelled = True

    def report(self) -> list[dict[str, Any]]:
        """What the page shows of the running jobs."""
        shown = ("id", "stage", "done", "total", "cancelled")
        running = (job for job in self._all() if job.stage and not job.outcome.done())
        return [{key: getattr(job, key) for key in shown} for job in running]

    def _all(self) -> list[Job]:
        return list(self._jobs.values())
