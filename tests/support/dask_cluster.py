"""A real Dask scheduler and its workers, as programs of their own that listen on loopback alone."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import psutil
from worker_files import wait_for

# Even without a dashboard, each serves HTTP, and by default on every interface.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder, protocol="tcp", **variables):
        self.folder, self.processes = folder, []
        self._options = (*_LOOPBACK, "--protocol", protocol)
        folder.mkdir(exist_ok=True)
        record = folder / "scheduler.json"
        self.scheduler = self._start(
            "dask_scheduler", ["--port", "0", "--scheduler-file", record], variables
        )

        def address():
            with suppress(OSError, ValueError):
                return json.loads(record.read_text())["address"]

        self.address = wait_for(address)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()
            process.wait()

    def add_worker(self, **variables):
        options = [self.address, "--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        worker = self._start("dask_worker", options, variables)
        wait_for(lambda: "Registered to" in self._log(self.processes.index(worker)).read_text())
        return worker

    def hosts_listened_on(self):
        sockets = (it for process in self.processes for it in connections_of(process))
        return {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN}

    def _start(self, program, options, variables):
        with self._log(len(self.processes)).open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.{program}", *options, *self._options],
                cwd=self.folder,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | variables,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def _log(self, position):
        return self.folder / f"{position}.log"


def connections_of(process):
    return psutil.Process(process.pid).net_connections() if process.poll() is None else []
