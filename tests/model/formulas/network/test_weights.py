import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from formula_checks import formulas, recognised
from network_tables import ledger

from crossfoot.core.errors import UsageError
from crossfoot.model.formulas.network.weights import MANIFEST, SHIPPED, Network, read_members

REPORTS = Path(__file__).parents[4] / "benchmarks" / "reports.tsv"


def test_the_shipped_weights_are_small_and_made_only_of_what_may_be_used():
    manifest = json.loads(read_members(SHIPPED, [MANIFEST])[0])
    allowed = ("sec", "mdna", "tatqa", "aitqa", "tableeval", "hitab")
    names = {f"{part}-{name}.jsonl.gz" for part in ("train", "unlabelled") for name in allowed}
    listed = [line.split("\t") for line in REPORTS.read_text("utf-8").splitlines()]
    names |= {Path(path).name for use, _, path in listed if use.startswith("structure")}
    assert set() < {file["name"] for file in manifest["files"]} <= names
    assert manifest["from_scratch"]
    assert SHIPPED.stat().st_size < 20e6


def test_finding_formulas_imports_no_torch():
    program = (
        "import sys; from crossfoot.model.formulas import recognise as it;"
        "it.load_network(it.weights_in_use());"
        "print(sorted({'torch', 'onnxruntime'} & {*sys.modules}))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "['onnxruntime']\n"


def test_weights_that_cannot_be_used_are_named_with_the_cause(tmp_path):
    (tmp_path / "cut.weights").write_bytes(SHIPPED.read_bytes()[:9000])
    for name, version in (("older", 1), ("newer", 99)):
        with zipfile.ZipFile(tmp_path / f"{name}.weights", "w") as archive:
            archive.writestr(MANIFEST, json.dumps({"format": version}))
    for name, cause in [
        ("absent", "can't be opened"),
        ("cut", "damaged"),
        ("older", "Unset CROSSFOOT_WEIGHTS, run `crossfoot train"),
        ("newer", "format is 99"),
    ]:
        with pytest.raises(UsageError, match=rf"{name}\.weights.*{cause}"):
            Network(tmp_path / f"{name}.weights")


@pytest.mark.parametrize("rows", [11, 30, 90])
def test_a_long_total_keeps_all_its_parts(rows):
    table = recognised(ledger(rows, 2), blind=True)
    assert [len(it.operands) for it in table.formulas if it.cell == f"B{rows + 1}"] == [rows - 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            """
                     | Mio. € | Anteil in %
            Bayern   | ?      | ?
            Hessen   | ?      | ?
            Sachsen  | ?      | ?
            Gesamt   | ?      | ?
            """,
            {"B5=B2+B3+B4", "C2=ratio(B2,B5)", "C4=ratio(B4,B5)"},
        ),
        (
            """
            项目 | 本期数 | 上年同期数 | 增减幅度
            白酒 | ?      | ?          | ?
            啤酒 | ?      | ?          | ?
            合计 | ?      | ?          | ?
            """,
            {"B4=B2+B3", "D2=growth(B2,C2)", "D4=growth(B4,C4)"},
        ),
        (
            """
                       | 2024 | 2023
            Net sales  | ?    | ?
            Cost of sales | ? | ?
            Gross profit | ?  | ?
            Gross margin % | ? | ?
            """,
            {"B4=B2-B3", "B5=ratio(B4,B2)"},
        ),
    ],
)
def test_headers_alone_suggest_formulas(text, expected):
    assert expected <= formulas(recognised(text, blind=True), "unchecked")
