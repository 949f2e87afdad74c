import os

import psutil
import pytest

from crossfoot.core import resources
from crossfoot.graph.server import configuration, process
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options

GB = 2**30
V1 = "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/"


@pytest.fixture
def limited(tmp_path, monkeypatch):
    """A host of 16 cores and 64 GB, with these files of control groups."""
    host = psutil.virtual_memory()._replace(total=64 * GB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: host)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(resources, "_GROUPS", tmp_path)
    monkeypatch.setattr(resources, "_MEMBERSHIP", tmp_path / "own")

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    return write


@pytest.mark.parametrize(
    ("files", "gigabytes", "cores"),
    [
        ({}, 64, 16),
        ({"own": "0::/", "memory.max": "max", "cpu.max": "max 100000"}, 64, 16),
        ({"own": "0::/", "memory.max": 2 * GB, "cpu.max": "150000 100000"}, 2, 2),
        ({"own": "0::/a/b", "a/memory.max": GB, "a/b/memory.max": 3 * GB}, 1, 16),
        ({"own": V1, "memory/memory.limit_in_bytes": 2**63 - 4096}, 64, 16),
        ({"own": V1, "memory/docker/a/memory.limit_in_bytes": 4 * GB}, 4, 16),
        ({"own": V1, "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 64, 16),
        ({"own": V1, "cpu/cpu.cfs_quota_us": 50000, "cpu/cpu.cfs_period_us": 100000}, 64, 1),
    ],
)
def test_the_tightest_limit_counts(limited, files, gigabytes, cores):
    limited(files)
    assert (resources.memory_limit(), resources.core_limit()) == (gigabytes * GB, cores)


@pytest.mark.parametrize(
    ("memory", "quota", "heap", "cache", "workers"),
    [("max", "max", 8192, 256, 8), (2 * GB, "max", 512, 128, 2), (8 * GB, 3, 2048, 256, 3)],
)
def test_the_server_and_the_workers_fit(limited, tmp_path, memory, quota, heap, cache, workers):
    limited({"own": "0::/", "memory.max": memory, "cpu.max": f"{quota} 1"})
    configuration.write_settings(tmp_path)
    assert f"pagecache.size={cache}m" in (tmp_path / "conf" / "neo4j.conf").read_text()
    assert process._heap_megabytes() == heap
    assert Reading(Options(), workers=None).workers == workers
