"""Exporting to a file, which is either written whole or left as it was."""

from collections.abc import Sequence
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.files import replacing, reporting_write_errors

_ONE_PDF = "Marking up takes one PDF. Anything else can be exported as a workbook, F.xlsx."


def check_output(output: Path, inputs: Sequence[Path]) -> None:
    """Refuses an output that can't be made. It is quick, so ask before a long document is read."""
    if output.suffix.lower() not in (".xlsx", ".pdf"):
        raise UsageError(f"{output}: an export is a workbook, F.xlsx, or a marked-up PDF, F.pdf.")
    if output.suffix.lower() == ".pdf" and len(inputs) > 1:
        raise UsageError(_ONE_PDF)
    if not output.parent.is_dir():
        raise UsageError(f"{output} can't be written: there is no folder {output.parent}.")
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise UsageError(f"{output} is the input; choose another file for the export.")


def export_document(
    documents: Sequence[Document],
    output: Path,
    original: Path | None = None,
    password: str | None = None,
) -> list[str]:
    """Write the kind of file that `output` names, and give any remarks for the user.

    A PDF marks up the `original` of one document. A workbook takes any number.
    """
    check_output(output, [original] if original else [])
    with reporting_write_errors(output), replacing(output) as stream:
        if output.suffix.lower() == ".xlsx":
            from crossfoot.exports.workbook.writer import write_workbook

            write_workbook(documents, stream)
            return []
        if not original or len(documents) != 1:
            raise UsageError(_ONE_PDF)
        from crossfoot.exports.pdf.writer import write_marked_pdf

        return write_marked_pdf(documents[0], original, stream, password)
