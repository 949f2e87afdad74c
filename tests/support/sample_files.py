"""Small documents for the tests of the commands and the graph."""

import json
from importlib import resources
from pathlib import Path

from crossfoot.core.refs import to_ref

EXAMPLES = Path(str(resources.files("crossfoot.examples"))) / "documents"

SALES = """\
Region,2025,2024,2023
North,"28,934","26,871","24,113"
South,"17,462","16,209","15,877"
Export,"12,207","8,834","7,345"
Total,"58,603","51,914","47,335"
"""
MISPRINTED_SALES = SALES.replace("51,914", "51,194")
INCOMPLETE_SALES = SALES.replace('"16,209"', "n/a")  # Its total for 2024 is a query.


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def interchange_line(source, rows, caption=None):
    cells = [
        {"ref": to_ref(row, column), "text": text}
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]
    table = {"page": 1, "caption": caption, "header_rows": 1, "header_cols": 1, "cells": cells}
    return json.dumps({"source": source, "tables": [table]}) + "\n"
