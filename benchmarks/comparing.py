"""Compares filings with their copies in which figures were planted, and counts what is listed.

python TOOLS/plant_ties.py unpack DATA/ties/dev clean
python TOOLS/plant_ties.py plant DATA/ties/dev planted key.json
python benchmarks/comparing.py clean planted key.json
"""

import json
import re
import sys
import time
from collections import Counter
from pathlib import Path

import crossfoot
from crossfoot.findings.comparing import compare_documents


def digits(text):
    return " ".join(re.findall(r"[\d.,]*\d", text or ""))


def measure(drafts, plants):
    counts, seconds = Counter(), 0.0
    for old, new in drafts:
        started = time.process_time()
        comparison = compare_documents(old, new)
        seconds += time.process_time() - started
        own = [it for it in plants if it["filing"] == Path(new.source).stem]
        planted = Counter((it["was"], it["now"]) for it in own if it["place"] != "prose")
        listed = Counter((digits(it["old"]), digits(it["new"])) for it in comparison.rows())
        counts["filings"] += 1
        counts["figures unchanged"] += comparison.unchanged
        counts["plants in tables"] += planted.total()
        counts["of them listed"] += (planted & listed).total()
        counts["others listed"] += (listed - planted).total()
        if planted != listed:
            print(f"{new.source}: missed {[*planted - listed]}, others {[*listed - planted]}")
    for name, count in counts.items():
        print(f"{count:8,} {name}")
    print(f"{seconds:8.1f} CPU seconds, without reading")


if __name__ == "__main__":
    clean, planted, key = sys.argv[1:]
    documents = (crossfoot.extract(it, tables_only=True) for it in (clean, planted))
    measure(zip(*documents, strict=True), json.loads(Path(key).read_text("utf-8"))["plants"])
