"""The memory and the cores that this process may use. psutil and `os` tell only the host's.

A container's limits are those of its control group, or of any group above that.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def memory_limit() -> int:
    """In bytes."""
    import psutil  # not at every start

    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().total, *(size for (size,) in limits)])


def core_limit() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([cores or 1, *(math.ceil(quota / period) for quota, period in quotas)])


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each group that sets a limit. cgroup v2's controller is "".

    A container often sees its own group as the root, and then only that folder exists.
    """
    with suppress(OSError):
        for line in os.fsdecode(_MEMBERSHIP.read_bytes()).splitlines():
            _, controllers, path = line.split(":", 2)
            if controller not in controllers.split(","):
                continue
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError):
                    folder = _GROUPS / controller / group
                    words = " ".join((folder / name).read_text() for name in files).split()
                    if words and all(map(str.isdecimal, words)):  # No limit is "max", or -1.
                        yield [int(word) for word in words]
