import subprocess
import sys

import pytest
from sample_files import SALES, write


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("cli.questions", {"pdfplumber", "pypdfium2", "openpyxl", "streamlit", "requests"}),
        ("cli.check", {"neo4j", "pandas", "pdfplumber", "pypdfium2"}),
    ],
)
def test_heavy_libraries_load_on_first_use(module, unwanted):
    script = f"import sys, crossfoot.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not unwanted & set(loaded)


def test_checking_a_file_loads_neither_the_driver_nor_pandas(tmp_path):
    script = "import sys; from crossfoot.cli.main import main\n"
    script += "main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "check", write(tmp_path / "sales.csv", SALES)]
    words = subprocess.check_output(command, text=True).split()
    assert "crossfoot.findings.check" in words
    assert not {"neo4j", "pandas"} & set(words)
