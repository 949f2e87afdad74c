"""How a file is to be read. Importing this loads no reader."""

from dataclasses import dataclass, field

from crossfoot.core.errors import UsageError

PDF_READERS = ("auto", "pdfium", "pdfplumber")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    password: str | None = field(default=None, repr=False)  # for a locked PDF
    pdf_reader: str = "auto"  # which tries pdfplumber wherever pdfium fails
    blind: bool = False  # infer the header hierarchy and the formulas without looking at values

    def __post_init__(self) -> None:
        if self.pdf_reader not in PDF_READERS:
            raise UsageError(f"The PDF reader must be one of {', '.join(PDF_READERS)}.")
