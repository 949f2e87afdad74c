"""How long work tells its caller what is going on, without knowing about terminals."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

Advance = Callable[[int], None]


class Reporter(Protocol):
    def say(self, message: str) -> None: ...

    def progress(
        self, description: str, total: int, in_bytes: bool = False
    ) -> AbstractContextManager[Advance]: ...
