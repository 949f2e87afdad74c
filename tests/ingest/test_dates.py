from datetime import UTC, datetime

import docx
import pikepdf
from sample_files import SALES, write

from crossfoot.ingest.dates import stated_date

NOON = datetime(2025, 3, 4, 12, tzinfo=UTC)


def test_a_pdf_and_a_word_file_give_their_own_dates(tmp_path):
    with pikepdf.new() as pdf:
        pdf.docinfo["/CreationDate"] = "D:20200101000000Z"
        pdf.docinfo["/ModDate"] = "D:20250304140000+02'00'"
        pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="key", owner="key"))
    letter = docx.Document()
    letter.core_properties.modified = NOON
    letter.save(tmp_path / "letter.docx")
    assert stated_date(tmp_path / "locked.pdf", "key") == NOON
    assert stated_date(tmp_path / "letter.docx") == NOON


def test_a_file_with_no_date_or_a_damaged_one_has_none(tmp_path):
    with pikepdf.new() as pdf:
        pdf.docinfo["/ModDate"] = "yesterday"
        pdf.save(tmp_path / "odd.pdf")
    assert stated_date(tmp_path / "odd.pdf") is None
    assert stated_date(write(tmp_path / "sales.csv", SALES)) is None
