"""All that `extract` gives for the example documents. `--update-golden` rewrites the files."""

import json
from pathlib import Path

import pytest
from sample_files import EXAMPLES

GOLDEN = Path(__file__).parent / "golden"


def lines_of(value, indent=""):
    """JSON with a line for each cell, formula or result, so that a change is easy to review."""
    if isinstance(value, list) and any(isinstance(it, dict) for it in value):
        items = [indent + "  " + lines_of(it, indent + "  ") for it in value]
        return "[\n" + ",\n".join(items) + f"\n{indent}]"
    if isinstance(value, dict) and value.keys() & {"tables", "cells"}:
        items = [f'{indent}  "{key}": {lines_of(it, indent + "  ")}' for key, it in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)


def with_leeway(fields):
    """The network's last digits depend on the processor."""
    if "confidence" in fields:
        fields["confidence"] = pytest.approx(fields["confidence"], abs=0.01)
    return fields


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_an_example_gives_its_golden_output(example, crossfoot, request):
    found = json.loads(crossfoot("extract", example, "--workers", 1).stdout)
    del found["checksum"]  # It would change with the network's last digits.
    golden = GOLDEN / f"{example.name}.json"
    if request.config.getoption("--update-golden"):
        golden.write_text(lines_of(found) + "\n", "utf-8")
        pytest.skip("rewritten; review the difference")  # CI allows no skip, so never has the flag.
    assert found == json.loads(golden.read_text("utf-8"), object_hook=with_leeway)
