"""From a file to its documents. Each reader and its library load on first use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TypeAlias

from crossfoot.core.documents import Document
from crossfoot.core.errors import CrossfootError, RefusedFileError
from crossfoot.core.files import sha256_of
from crossfoot.ingest.formats.file_types import FileType, detect
from crossfoot.ingest.limits import LimitError
from crossfoot.ingest.options import ReadOptions

if TYPE_CHECKING:
    from pdfplumber.page import Page

    from crossfoot.ingest.pdf.parsing import ParsedPage

ParsedRuns: TypeAlias = "Iterable[list[ParsedPage]] | None"

_READERS: dict[FileType, str] = {
    "csv": "delimited:read_delimited",
    "docx": "word.reader:read_docx",
    "html": "web.reader:read_html",
    "mhtml": "web.reader:read_mhtml",
    "ods": "workbooks.ods:read_ods",
    "xls": "workbooks.xls:read_xls",
    "xlsx": "workbooks.xlsx:read_xlsx",
    "xml_workbook": "workbooks.xml_workbook:read_xml_workbook",
}


def page_runs(path: Path, options: ReadOptions) -> list[range]:
    """The parts of a long PDF that `parse_run` can take one by one; of other files, none."""
    with refusing(path):
        if detect(path) != "pdf":
            return []
        from crossfoot.ingest.pdf.backends.sources import Source

        runs = Source(path, options).runs()
    return runs if len(runs) > 1 else []


def parse_run(path: Path, options: ReadOptions, run: range) -> "list[ParsedPage]":
    from crossfoot.ingest.pdf import parsing
    from crossfoot.ingest.pdf.backends import sources

    with refusing(path):
        return parsing.parse_run(sources.Source(path, options), run)


def read(path: Path, options: ReadOptions, parsed_runs: ParsedRuns = None) -> Iterator[Document]:
    """The file's documents with their tables interpreted: one, except in an interchange file.

    `parsed_runs` is what `parse_run` gave for each of the file's `page_runs`, if that is done.
    Raises UnsupportedFileError for a type that has no reader, and RefusedFileError for a file that
    is locked, damaged, empty or too large.
    """
    with refusing(path):
        file_type = detect(path)
    documents = _documents(path, file_type, options, parsed_runs)
    while True:
        with refusing(path):
            document = next(documents, None)
        if document is None:
            return
        # An interchange file states its own parents, and may hold tables of many origins.
        yield completed(document, blind=options.blind, one_origin=file_type != "interchange")


def read_plumber_page(page: "Page", blind: bool = False) -> Document:
    """The tables of one page that the caller opened with pdfplumber."""
    from crossfoot.ingest.pdf import reader

    return completed(reader.read_plumber_page(page), blind=blind)


def _documents(
    path: Path, file_type: FileType, options: ReadOptions, parsed_runs: ParsedRuns
) -> Iterator[Document]:
    if file_type == "interchange":
        from crossfoot.ingest.interchange.reader import read_interchange

        yield from read_interchange(path)
        return
    if file_type == "pdf":
        from crossfoot.ingest.pdf.reader import read_pdf

        document = read_pdf(path, options.password, options.pdf_reader, parsed_runs)
    else:
        document = resolve_name(f"crossfoot.ingest.formats.{_READERS[file_type]}")(path)
    document.sha256 = sha256_of(path)
    yield document


def completed(document: Document, *, blind: bool, one_origin: bool = True) -> Document:
    """The document with its grids of text interpreted: their ids, headers and numbers."""
    from crossfoot.ingest.structure.confidence import lower_confidence
    from crossfoot.ingest.structure.interpret import interpret, settle_doubts
    from crossfoot.ingest.structure.references import references_of

    for position, table in enumerate(document.tables, 1):
        table.id = table.id or f"{document.source}#{position}"
        interpret(table, blind=blind)
    if one_origin:
        settle_doubts(document.tables, blind)
    lower_confidence(document)
    document.references = list(references_of(document.paragraphs))
    return document


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Turns whatever a reader's library raises into a refusal of this one file."""
    try:
        yield
    except CrossfootError:
        raise
    except LimitError as error:
        raise RefusedFileError(path.name, str(error)) from None
    except (FileNotFoundError, PermissionError) as error:
        raise RefusedFileError(path.name, f"it can't be opened: {error.strerror}") from error
    except MemoryError:
        raise RefusedFileError(path.name, "too large for this computer's memory") from None
    except RecursionError:  # as in a style sheet, or the parts of an MHTML file
        raise RefusedFileError(path.name, "too large: its parts are nested too deeply") from None
    except ImportError:
        raise  # a fault of the installation, not of the file
    except Exception as error:
        detail = str(error).partition("\n")[0][:200] or type(error).__name__
        raise RefusedFileError(path.name, f"the file is damaged ({detail})") from error
