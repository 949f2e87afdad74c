"""What a second worker gains, how much memory a pass takes, and how fast a command starts.

    python benchmarks/workers.py DATA [speed] [memory] [start] [--match "apple*.pdf"]

It reads DATA/reports/*.pdf. Wall times need a machine that does nothing else.
"""

import argparse
import filecmp
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from generated_corpus import statement, write_corpus
from reading_speed import page_count

CROSSFOOT = [sys.executable, "-m", "crossfoot"]
STARTS = 9


def launch(command: list[object]) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    return subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)


def wall_seconds(command: list[object]) -> float:
    start = time.perf_counter()
    if launch(command).wait():
        sys.exit(f"This failed: {command}")
    return time.perf_counter() - start


def extract(paths: list[Path], workers: int, output: Path) -> "subprocess.Popen[bytes]":
    output.unlink(missing_ok=True)
    return launch([*CROSSFOOT, "extract", *paths, "--workers", workers, "--output", output])


def speed(reports: list[Path], folder: Path) -> None:
    largest = max(reports, key=page_count)
    for name, paths, target in (("all reports", reports, 1.7), (largest.name, [largest], 1.5)):
        seconds = []
        for workers in (1, 2):
            start = time.perf_counter()
            extract(paths, workers, folder / f"{workers}.jsonl").wait()
            seconds.append(time.perf_counter() - start)
        if not filecmp.cmp(folder / "1.jsonl", folder / "2.jsonl", shallow=False):
            sys.exit(f"{name}: two workers wrote something else than one")
        print(
            f"{name}: {seconds[0]:.1f} s with one worker, {seconds[1]:.1f} s with two, and the "
            f"same bytes; {seconds[0] / seconds[1]:.2f} times faster (target: {target} or more)"
        )


def peak_megabytes(paths: list[Path], output: Path) -> float:
    """The resident memory of the command and its two workers together, 20 times a second."""
    command, peak = extract(paths, 2, output), 0
    parent = psutil.Process(command.pid)
    while command.poll() is None:
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.05)
    if not output.exists():
        sys.exit(f"Nothing was read of {paths[0]}")
    return peak / 2**20


def memory(reports: list[Path], folder: Path) -> None:
    largest, output = max(reports, key=page_count), folder / "memory.jsonl"
    print(f"{largest.name}: {peak_megabytes([largest], output):.0f} MB (target: under 1,024)")
    for count in (300, 3000):
        write_corpus(folder / str(count), count)
        peak = peak_megabytes([folder / str(count)], output)
        print(f"{count:,} generated documents: {peak:.0f} MB")


def start(_: list[Path], folder: Path) -> None:
    (folder / "small.csv").write_text(statement(1), "utf-8")
    commands: list[list[object]] = [
        [*CROSSFOOT, "check", folder / "small.csv"],
        [sys.executable, "-c", "import pandas"],
    ]
    rounds = [list(map(wall_seconds, commands)) for _ in range(STARTS + 1)][1:]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"check on a small CSV: {ours:.2f} s; import pandas: {theirs:.2f} s; "
        f"ratio {ours / theirs:.2f} (target: 2 or less)"
    )


def main() -> None:
    parts = {"speed": speed, "memory": memory, "start": start}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds reports/")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--match", default="*.pdf", help="which of the reports to read")
    options = parser.parse_args()
    reports = sorted((options.data / "reports").glob(options.match))
    if not reports or not parts.keys() >= set(options.parts):
        parser.error("no such report, or no such part")
    with tempfile.TemporaryDirectory() as folder:
        # Every side runs from compiled bytecode, as it does after pip has installed it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        extract([min(reports, key=page_count)], 1, Path(folder, "warm.jsonl")).wait()
        for name in options.parts or parts:
            parts[name](reports, Path(folder))


if __name__ == "__main__":
    main()
