"""An invented field for the learner's tests. No shipped list knows its methods or datasets."""

from result_tables import table

from crossfoot.core.documents import Document
from crossfoot.core.prose import paragraphs_of

METHODS = ["Quill", "Harrow", "Tamsin"]
DATASETS = ["Kessock", "Brindle", "Marlow"]


def crossed(rows, columns, corner="", caption="Table 1: Accuracy."):
    lines = [" | ".join([corner, *columns])]
    for down, name in enumerate(rows):
        figures = (f"{70 + 3 * down + across}.{down + 1}" for across in range(len(columns)))
        lines.append(" | ".join([name, *figures]))
    return table("\n".join(lines), caption)


def study(*tables, text=None):
    return Document("paper.pdf", list(tables), paragraphs=paragraphs_of(text))


def field():
    """Two papers whose headings tell the roles, and a last one that gives no hint."""
    return [
        study(crossed(METHODS, DATASETS, "Method")),
        study(crossed(DATASETS[:2], [*METHODS[1:], "Pell"], "Dataset")),
        study(crossed(DATASETS, METHODS)),
    ]
