"""When a file says that it was last changed. Unlike its time on disk, this survives copying."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from crossfoot.core.outputs import DATE_OF_ORIGINAL
from crossfoot.ingest.formats.file_types import detect

_PART_AND_ELEMENT = {
    "xlsx": ("docProps/core.xml", "{http://purl.org/dc/terms/}modified"),
    "docx": ("docProps/core.xml", "{http://purl.org/dc/terms/}modified"),
    "ods": ("meta.xml", "{http://purl.org/dc/elements/1.1/}date"),
}


def stated_date(path: Path, password: str | None = None) -> datetime | None:
    """In UTC. A date without a zone is taken as local, as the programs that write one mean it."""
    with suppress(Exception):  # Damaged metadata only costs the date.
        date = _read(path, password)
        return date and date.astimezone(UTC)
    return None


def saved_date(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _read(path: Path, password: str | None) -> datetime | None:
    file_type = detect(path)
    if file_type == "pdf":
        import pikepdf
        from pikepdf.models.metadata import decode_pdf_date

        with pikepdf.open(path, password=password or "") as pdf:
            if DATE_OF_ORIGINAL in pdf.Root:  # Marks and replies make no new draft.
                return datetime.fromisoformat(str(pdf.Root[DATE_OF_ORIGINAL]))
            date = pdf.docinfo.get("/ModDate") or pdf.docinfo.get("/CreationDate")
            if date:
                return decode_pdf_date(str(date))
            return datetime.fromisoformat(pdf.open_metadata()["xmp:ModifyDate"])
    if file_type == "xls":
        import olefile

        with olefile.OleFileIO(str(path)) as workbook:
            saved: datetime = workbook.get_metadata().last_saved_time
            return saved.replace(tzinfo=UTC) if saved.year >= 1980 else None
    if file_type in _PART_AND_ELEMENT:
        from crossfoot.ingest.formats.archive import Archive

        part, element = _PART_AND_ELEMENT[file_type]
        with Archive(path) as archive:
            return datetime.fromisoformat(archive.parse(part).findtext(f".//{element}", "").strip())
    return None
