"""A step is one call that a worker makes for a file. These are the values that travel."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, cast

from crossfoot.core.errors import RefusedFileError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Packed(Generic[T]):
    """A pickled value, so that the parent can hand it from step to step at next to no cost."""

    content: bytes

    def open(self) -> T:
        return cast(T, pickle.loads(self.content))


def pack(value: T) -> Packed[T]:
    return Packed(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))


@dataclass(frozen=True, slots=True)
class Step:
    function: Callable[..., Any]  # a module's own, since it is sent by name
    arguments: tuple[Any, ...]
    seconds: float  # after which it counts as hung
    file: Path | None = None  # goes before the arguments; on a cluster, a copy of it does
    is_local: bool = False  # never sent to a cluster

    def call(self) -> Any:
        return self.function(*([self.file] if self.file else []), *self.arguments)


Reply: TypeAlias = Packed[Any] | RefusedFileError
"""A step's result, or why its file is given up. Only the refusal's type and cause count."""


class CancelledError(Exception):
    """Nobody waits for the step any longer."""


class Runner(Protocol):
    @property
    def slots(self) -> int:
        """How many steps are worth running at once."""

    def run(self, step: Step, is_cancelled: Callable[[], bool]) -> Reply:
        """Blocks, and is called from many threads. It raises only what ends the whole pass."""

    def release(self, file: Path) -> None:
        """No further step will need this file."""
