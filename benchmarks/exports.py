"""Exports each report as a workbook, and has LibreOffice work it out without its cached values.

python benchmarks/exports.py FOLDER_OR_FILE...
"""

import math
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import crossfoot
from crossfoot.exports.files import export_document
from crossfoot.exports.workbook.table_sheet import address_of
from crossfoot.ingest.structure.notation import plain

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from recalculation import recalculate


def look(text):
    """Separators are the viewer's, not the document's."""
    return re.sub(r"[\s.,']", "", plain(text))


def compare(document, sheets, counts):
    for table, (name, sheet) in zip(document.tables, list(sheets.items())[2:], strict=True):
        counts["formulas found"] += len(table.formulas)
        counts["errors"] += sum(it.is_formula and it.value is None for it in sheet.values())
        for cell in (cell for cell in table.cells if cell.number):
            shown, printed = sheet[address_of(cell)], float(cell.number.value)
            scales = (1, 100) if cell.number.percent else (1,)
            right = any(math.isclose(shown.value * it, printed, rel_tol=1e-13) for it in scales)
            alike = look(shown.text) == look(cell.text)
            counts["numbers"] += 1
            counts["of them live formulas"] += shown.is_formula
            counts["with another value than was printed"] += not right
            counts["shown otherwise than printed"] += not alike
            if not (right and alike):
                print(f"{document.source}, {name}, {address_of(cell)}: {cell.text!r}, {shown}")


def measure(documents):
    counts = Counter(documents=len(documents))
    with tempfile.TemporaryDirectory() as folder:
        workbooks = [Path(folder, f"{number}.xlsx") for number in range(len(documents))]
        for document, workbook in zip(documents, workbooks, strict=True):
            export_document([document], workbook)
        for document, sheets in zip(documents, recalculate(workbooks, Path(folder)), strict=True):
            compare(document, sheets, counts)
    for name, count in counts.items():
        print(f"{count:8,} {name}")


if __name__ == "__main__":
    measure(crossfoot.extract(sys.argv[1:]))
