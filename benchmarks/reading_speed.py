"""The CPU time of `crossfoot extract`, with and without its models, over that of pdfplumber.

    python benchmarks/reading_speed.py DATA [--match "apple*.pdf"]

Each side reads DATA/reports/*.pdf in processes of its own, so start-up and output count too.
pdfplumber runs `extract_tables` alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

TARGETS = {"extract --tables-only": 0.25, "extract": 0.5}

CROSSFOOT = "from crossfoot.cli.main import main; main()"
PEER = """
import sys, pdfplumber
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_tables()
            page.close()
"""


def cpu_seconds(program: str, arguments: list[str], good_codes: tuple[int, ...] = (0,)) -> float:
    before = os.times()
    run = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)
    after = os.times()
    if run.returncode not in good_codes:
        sys.exit(run.stderr.decode(errors="replace"))
    return sum(after[2:4]) - sum(before[2:4])


def page_count(path: Path) -> int:
    with pypdfium2.PdfDocument(path) as pdf:
        return len(pdf)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds reports/")
    parser.add_argument("--match", default="*.pdf", help="which of the reports to read")
    options = parser.parse_args()
    paths = sorted((options.data / "reports").glob(options.match))
    if not paths:
        parser.error(f"no file in {options.data / 'reports'} matches {options.match}")
    files = list(map(str, paths))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "tables.jsonl"
        common = [*files, "--workers", "1", "--output", str(output)]
        # Exit code 2 is a refused file, such as one whose text is undecodable.
        ours = {it: cpu_seconds(CROSSFOOT, [*it.split(), *common], (0, 2)) for it in TARGETS}
        read = output.read_bytes().count(b"\n")
    theirs = cpu_seconds(PEER, files)
    pages = sum(map(page_count, paths))
    print(f"{len(paths)} files ({len(paths) - read} refused by crossfoot), {pages:,} pages")
    for name, seconds in (*ours.items(), ("pdfplumber", theirs)):
        ratio = f"; ratio {seconds / theirs:.3f} (target: {TARGETS.get(name)} or less)"
        times = f"{seconds:7.1f} s {1000 * seconds / pages:6.1f} ms a page"
        print(f"{name:<22}{times}{ratio if name in TARGETS else ''}")


if __name__ == "__main__":
    main()
