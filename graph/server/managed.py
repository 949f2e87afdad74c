"""The Neo4j server that crossfoot starts for the user, one for each store."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Address, BrokenServerError, Database, WrongPasswordError
from crossfoot.graph.server import configuration, process
from crossfoot.graph.server.folders import home_folder
from crossfoot.graph.server.java import usable_javas
from crossfoot.graph.server.process import ServerProcess

_SECONDS_TO_START = 300  # Recovery after a crash on a busy machine can take minutes.
_PORTS_TO_TRY = 3


class ManagedServer:
    def __init__(self, home: Path | None = None) -> None:
        self.home = home or home_folder()
        self.folder = self.home / "neo4j"
        self.password_file = self.home / "password"
        self.log = self.folder / "console.log"

    def running(self) -> ServerProcess | None:
        return process.find(self.folder)

    def address(self, server: ServerProcess) -> Address:
        password = configuration.read_password(self.password_file)
        return Address(f"bolt://127.0.0.1:{server.port}", configuration.USERNAME, password, "neo4j")

    def start(self, reporter: Reporter) -> Address:
        """The address of a server that answers: the running one, or else a new one."""
        with self._locked():
            server = self.running()
            if not configuration.has_password(self.password_file, self.folder):
                if server:
                    server.stop()
                configuration.set_password(self.password_file, self.folder)
            elif server:
                with suppress(BrokenServerError):  # Only a new start opens its database again.
                    if self._becomes_ready(server):
                        return self.address(server)
            address = self.address(self._launch(reporter))
        reporter.say(
            f"Neo4j is running at {address.uri} and stays up for later commands; "
            "`crossfoot db stop` stops it."
        )
        return address

    def stop(self) -> bool:
        """Stops the server. False if it wasn't running."""
        if self.running() is None:
            return False
        with self._locked():
            if server := self.running():
                server.stop()
        return True

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.home / "server.lock"):
                yield
        except OSError as error:
            place = error.filename or self.home
            raise DatabaseError(f"Neo4j can't be run: {place}: {error.strerror}.") from error

    def _launch(self, reporter: Reporter) -> ServerProcess:
        from crossfoot.graph.server.jars import neo4j_library

        library = None
        for java in usable_javas():
            library = library or neo4j_library(reporter)
            reporter.say("Starting Neo4j...")
            for _ in range(_PORTS_TO_TRY):
                port = configuration.write_settings(self.folder)
                server = process.launch(java, library, self.folder, port, self.log)
                if self._becomes_ready(server):
                    return server
                if "already in use" not in self._log_text():
                    break
        if library is None:
            raise DatabaseError(
                "Neo4j needs Java 17 or 21 and none was found: install one, or set "
                "CROSSFOOT_JAVA to its `java` program."
            )
        raise DatabaseError(f"Neo4j didn't start ({self._last_cause()}); its log is {self.log}.")

    def _becomes_ready(self, server: ServerProcess) -> bool:
        """Wait until a query succeeds. False if the process ends first."""
        deadline = time.monotonic() + _SECONDS_TO_START
        while server.is_alive():
            if server.is_listening() and self._answers(server):
                return True
            if time.monotonic() > deadline:
                raise DatabaseError(
                    f"Neo4j doesn't answer; run `crossfoot db stop` and see its log, {self.log}."
                )
            time.sleep(0.2)
        return False

    def _answers(self, server: ServerProcess) -> bool:
        try:
            Database(self.address(server)).close()
        except WrongPasswordError as error:
            raise DatabaseError(
                f"Neo4j refused the password in {self.password_file}: put the right one there, "
                "or delete that file to have a new one made (no document is lost)."
            ) from error
        except BrokenServerError:
            server.stop(gently=False)  # It can save nothing more, and may hang in the attempt.
            raise
        except DatabaseError:
            return False
        return True

    def _log_text(self) -> str:
        return self.log.read_text("utf-8", "replace")

    def _last_cause(self) -> str:
        lines = self._log_text().strip().splitlines() or ["it said nothing"]
        causes = [line for line in lines if re.search(r"^Caused by|ERROR|Error", line)]
        return (causes or lines)[-1].removeprefix("Caused by: ")[:300]
