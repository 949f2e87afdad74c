"""Exporting to a file, which is either written whole or left as it was."""

import io
from collections.abc import Sequence
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.files import reporting_write_errors, sha256_of
from crossfoot.core.outputs import check_replaceable, writing
from crossfoot.exports.authorship import is_our_pdf, is_our_workbook, with_checksum

_ONE_PDF = "Marking up takes one PDF. Anything else can be exported as a workbook, F.xlsx."


def check_output(
    output: Path, inputs: Sequence[Path], password: str | None, force: bool, sha256: str = ""
) -> None:
    """Refuses an output that can't be made. It is quick, so ask before a long document is read.

    `sha256` is that of the original, by which it is known wherever it has moved.
    """
    if output.suffix.lower() not in (".xlsx", ".pdf"):
        raise UsageError(f"{output}: an export is a workbook, F.xlsx, or a marked-up PDF, F.pdf.")
    if output.suffix.lower() == ".pdf" and len(inputs) > 1:
        raise UsageError(_ONE_PDF)
    with reporting_write_errors(output):
        if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
            raise UsageError(f"{output} is the input; choose another file for the export.")

    def is_ours(path: Path) -> bool:
        is_pdf = output.suffix.lower() == ".pdf"
        is_export = is_our_pdf(path, password) if is_pdf else is_our_workbook(path)
        return is_export and sha256_of(path) != sha256

    check_replaceable(output, "an export", is_ours, force)


def export_document(
    documents: Sequence[Document],
    output: Path,
    original: Path | None = None,
    password: str | None = None,
    force: bool = False,
) -> list[str]:
    """Write the kind of file that `output` names, and give any remarks for the user.

    A PDF marks up the `original` of one document. A workbook takes any number.
    """
    check_output(output, [original] if original else [], password, force, documents[0].sha256)
    with reporting_write_errors(output), writing(output) as stream:
        if output.suffix.lower() == ".xlsx":
            from crossfoot.exports.workbook.writer import write_workbook

            write_workbook(documents, stream)
            return []
        if not original or len(documents) != 1:
            raise UsageError(_ONE_PDF)
        from crossfoot.exports.pdf.writer import write_marked_pdf

        remarks = write_marked_pdf(documents[0], original, marked := io.BytesIO(), password)
        stream.write(with_checksum(marked.getvalue()))
        return remarks
