"""From one file to its documents, with their formulas, findings and results."""

import traceback
from dataclasses import dataclass, field
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError, UsageError

PDF_READERS = ("auto", "pdfium", "pdfplumber")


@dataclass(frozen=True, slots=True)
class Options:
    password: str | None = field(default=None, repr=False)
    pdf_reader: str = "auto"
    tables_only: bool = False
    blind: bool = False

    def __post_init__(self) -> None:
        if self.pdf_reader not in PDF_READERS:
            raise UsageError(f"The PDF reader must be one of {', '.join(PDF_READERS)}.")
        if self.tables_only and self.blind:
            raise UsageError("Tables-only runs no model, so it can't go with blind.")


@dataclass(slots=True)
class Outcome:
    """What came of a file. An interchange file can give documents and a refusal too."""

    path: Path
    documents: list[Document] = field(default_factory=list)
    refusal: RefusedFileError | None = None


def process(path: Path, options: Options) -> Outcome:
    from crossfoot.ingest.reading import ReadOptions, read

    outcome = Outcome(path)
    try:
        for document in read(
            path, ReadOptions(options.password, options.pdf_reader, options.blind)
        ):
            if not options.tables_only:
                analyse(document, options.blind)
            outcome.documents.append(document)
    except RefusedFileError as refusal:
        outcome.refusal = refusal
    except Exception as error:  # A fault of ours on one file must not cost the user the others.
        outcome.refusal = RefusedFileError(path.name, _describe_fault(error))
    return outcome


def analyse(document: Document, blind: bool = False) -> None:
    """Run the models on tables that are already read, in place of what they found before."""
    from crossfoot.model.evidence.results import find_results
    from crossfoot.model.formulas.recognise import recognise

    for table in document.tables:
        table.formulas, table.findings, table.results = [], [], []
        for cell in table.cells:
            cell.role = None
        recognise(table, blind=blind)
    find_results(document)


def _describe_fault(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"crossfoot failed on it, which is a bug worth reporting ({type(error).__name__} "
        f"at {Path(place.filename).name}:{place.lineno}: {error})"
    )
