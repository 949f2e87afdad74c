"""A connection that never answers from a graph that is halfway through a switch."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Address, Database, Driver, Transaction
from crossfoot.graph.records import switching
from crossfoot.graph.schema import versioning

T = TypeVar("T")


class WaitingDatabase(Database):
    """It waits by helping with the switch, so it needn't know whether its command still lives."""

    def __init__(self, address: Address, driver: Driver | None, reporter: Reporter) -> None:
        super().__init__(address, driver)
        self._reporter = reporter
        self._last_switch: str | None = None  # of those that are known to have ended

    def read(self, work: Callable[[Transaction], T]) -> T:
        return self.settled(partial(super().read, work))

    def write(self, work: Callable[[Transaction], T]) -> T:
        while True:
            try:
                return super().write(work)
            except versioning.SwitchingError:
                self._finish_switch()

    def settled(self, ask: Callable[[], T]) -> T:
        while True:
            before = self._last_switch
            try:
                answer = ask()
            except Exception as error:
                if isinstance(error, DatabaseError) and "NotFound" not in repr(error.__cause__):
                    raise  # No switch is to blame, and the server may not answer again.
                if self._has_not_switched(before):
                    raise
            else:
                if self._has_not_switched(before):
                    return answer

    def _has_not_switched(self, before: str | None) -> bool:
        state = versioning.refusing_newer(self, super().read(versioning.state_in))
        if "switching" in state:
            self._finish_switch()
        self._last_switch = state.get("last_switch")
        return "switching" not in state and state.get("last_switch") == before

    def _finish_switch(self) -> None:
        self._reporter.say("Waiting until a large document or a backup is in its place.")
        switching.finish(self)
