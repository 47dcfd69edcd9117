"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (what is being done, steps done, steps in all). It may raise `Cancelled`."""


def silent(stage: str, done: int, total: int) -> None:
    """The default progress callback."""
