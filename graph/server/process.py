"""The Neo4j process of one store.

Its own command line is the record of its folder and its port, so no record can go stale.
"""

import contextlib
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from crossfoot.core.resources import memory_limit

_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
_PORT_OPTION = "-Dcrossfoot.port"
_SECONDS_TO_STOP = 60
_JAVA_OPTIONS = (
    "-XX:+UseG1GC",
    "-XX:TieredStopAtLevel=1",  # Optimising further doubles the CPU time of a start and an ingest.
    "-XX:G1PeriodicGCInterval=60000",  # An idle server hands its memory back.
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
)


@dataclass(frozen=True, slots=True)
class ServerProcess:
    process: psutil.Process
    port: int

    def is_alive(self) -> bool:
        try:
            # Java's first thread can end before the others have let go of the port and the store.
            ended = self.process.status() == psutil.STATUS_ZOMBIE and self.process.num_threads() < 2
            return self.process.is_running() and not ended
        except psutil.NoSuchProcess:
            return False

    def is_listening(self) -> bool:
        """Asked before connecting, so that the password never goes to another program."""
        try:
            sockets = self.process.net_connections("tcp")
        except psutil.Error:
            return False
        return any(it.status == psutil.CONN_LISTEN and it.laddr[1] == self.port for it in sockets)

    def stop(self, gently: bool = True) -> None:
        for signal in [self.process.terminate] * gently + [self.process.kill]:
            with contextlib.suppress(psutil.NoSuchProcess):
                signal()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            while self.is_alive() and time.monotonic() < deadline:
                time.sleep(0.1)


def find(folder: Path) -> ServerProcess | None:
    for process in psutil.process_iter(["cmdline"]):
        arguments = process.info["cmdline"] or []
        if _MAIN_CLASS in arguments:
            options = dict(argument.partition("=")[::2] for argument in arguments)
            if _PORT_OPTION in options and _is_same(options.get("--home-dir", ""), folder):
                return ServerProcess(process, int(options[_PORT_OPTION]))
    return None


def _is_same(given: str, folder: Path) -> bool:
    """Some file systems ignore case. A folder that was deleted is known by its name alone."""
    try:
        return given == str(folder) or folder.samefile(given)
    except OSError:
        return False


def launch(java: Path, library: Path, folder: Path, port: int, log: Path) -> ServerProcess:
    """Start a server that outlives this command and its terminal."""
    command = [
        *(str(java), f"-Xmx{_heap_megabytes()}m", *_JAVA_OPTIONS, f"{_PORT_OPTION}={port}"),
        *("-cp", str(library / "*"), _MAIN_CLASS),
        *(f"--home-dir={folder}", f"--config-dir={folder / 'conf'}", "--console-mode"),
    ]
    environment = {name: it for name, it in os.environ.items() if not name.startswith("NEO4J_")}
    if sys.platform == "linux":
        environment["LC_ALL"] = "C.UTF-8"  # Java reads folder names in the locale's encoding.
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=detached,
        )
    server = ServerProcess(psutil.Process(child.pid), port)
    threading.Thread(target=child.wait, daemon=True).start()  # A notebook collects no zombies.
    return server


def _heap_megabytes() -> int:
    """A ceiling, not a reservation."""
    return max(256, min(8192, memory_limit() // 4 // 2**20))
