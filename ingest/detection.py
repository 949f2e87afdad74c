"""Telling a file's type."""

from pathlib import Path
from typing import Literal

from crossfoot.core.errors import RefusedFileError, UnsupportedFileError

FileType = Literal["pdf", "interchange", "xlsx", "xls", "ods", "docx", "html", "csv"]


def detect(path: Path) -> FileType:
    with path.open("rb") as file:
        head = file.read(1024)
    if not head:
        raise RefusedFileError(path.name, "the file is empty")
    if b"%PDF-" in head or path.suffix.lower() == ".pdf":
        return "pdf"
    if path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        return "interchange"
    raise UnsupportedFileError(path.name, "not a type of file that crossfoot reads")
