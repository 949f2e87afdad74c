import io
from dataclasses import replace

import pikepdf
import pypdfium2
import pytest
from checked_tables import formula
from pdf_writer import HEIGHT, WIDTH, draw_table, write_pdf
from PIL import ImageChops
from reportlab.lib.pdfencrypt import StandardEncryption

import crossfoot
from crossfoot.core.documents import UnreadPage
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.formulas import Query
from crossfoot.exports.pdf import lettering
from crossfoot.exports.pdf.writer import write_marked_pdf
from crossfoot.ingest.dates import stated_date

SALES = [
    ["Region", "2025", "2024", "2023"],
    ["North", "28,934", "26,871", "24,113"],
    ["South", "17,462", "16,209", "15,877"],
    ["Export", "12,207", "8,834", "7,345"],
    ["Total", "58,603", "51,194", "47,336"],
]


def sales(canvas):
    draw_table(canvas, SALES)


def sideways(canvas):
    canvas.translate(HEIGHT, 100)
    canvas.rotate(90)
    sales(canvas)


def marked(path, password=None, change=lambda document: None):
    (document,) = crossfoot.extract(path, password=password)
    change(document)
    stream = io.BytesIO()
    write_marked_pdf(document, path, stream, password)
    return stream.getvalue()


def marks(content, page=0, password=""):
    with pikepdf.open(io.BytesIO(content), password=password) as pdf:
        annotations = pdf.pages[page].get("/Annots", [])
        return [(str(it.get("/Subj", it.Subtype)), str(it.get("/Contents"))) for it in annotations]


def summary(content):
    pdf = pypdfium2.PdfDocument(content)
    return " ".join(pdf[len(pdf) - 1].get_textpage().get_text_bounded().split())


@pytest.fixture
def report(tmp_path):
    return write_pdf(tmp_path / "report.pdf", sales)


def test_each_total_gets_a_tick_or_a_flag_with_its_working(report):
    found = dict(marks(marked(report)))
    assert list(found) == ["Holds (down)", "Does not add up", "Holds within rounding (down)"]
    assert "28,934 + 17,462 + 12,207 = 58,603" in found["Holds (down)"]
    assert "Total = North + South + Export" in found["Does not add up"]
    assert "Printed 51,194, computed 51,914, difference -720" in found["Does not add up"]


@pytest.mark.parametrize("draw", [sales, sideways])
@pytest.mark.parametrize("rotation", [0, 90, 180, -90])
def test_marks_show_at_their_figures_however_the_page_is_turned_and_cropped(
    tmp_path, draw, rotation
):
    path = write_pdf(tmp_path / "turned.pdf", draw)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = rotation, [WIDTH - 15, HEIGHT + 50, 30, 45]
        pdf.save()
    content = marked(path)
    page = pypdfium2.PdfDocument(content)[0]
    text = page.get_textpage()
    with pikepdf.open(io.BytesIO(content)) as pdf:
        tick, flag, _ = (pikepdf.Rectangle(it.Rect) for it in pdf.pages[0].Annots)
    assert text.get_text_bounded(flag.llx, flag.lly, flag.urx, flag.ury).strip() == "51,194"
    assert text.get_text_bounded(tick.llx, tick.lly, tick.urx, tick.ury) == ""
    near = text.get_text_bounded(tick.llx - 4, tick.lly - 4, tick.urx + 4, tick.ury + 4)
    assert near.split()[-1] == "3"  # the end of 58,603
    red, green, _ = page.render(scale=2).to_pil().convert("RGB").split()
    for ink in (ImageChops.subtract(red, green), ImageChops.subtract(green, red)):
        assert ink.getextrema()[1] > 90


def test_down_and_across_get_a_tick_each_side_by_side(report):
    def crossed(document):
        (table,) = document.tables
        table.findings = []
        table.formulas = [formula("D5", "B5 C5"), formula("D5", "D2 D3 D4")]

    content = marked(report, change=crossed)
    assert [it for it, _ in marks(content)] == ["Not checked", "Holds (down)", "Holds (across)"]
    with pikepdf.open(io.BytesIO(content)) as pdf:
        bare, down, across = pdf.pages[0].Annots
        assert len(bare.QuadPoints) == 6 * 8
        assert (len(down.InkList), len(across.InkList)) == (1, 2)
        assert max(list(down.InkList[0])[::2]) < min(list(across.InkList[0])[::2])


def test_each_query_is_marked_and_listed_with_its_printed_page(report):
    def doubt(document):
        (table,) = document.tables
        document.page_labels, table.findings = ["iv"], []
        table.formulas = [formula("C5", "C2 C3 C4", status="queried", computed="51914")]
        table.queries = [Query("C5", "No run gives it", 0, 0.6), Query("D5", "Smudged", None, 0.8)]

    content = marked(report, change=doubt)
    attempted, bare = (text for subject, text in marks(content) if subject == "Query")
    assert attempted.startswith("Query Q2: No run gives it") and "difference -720" in attempted
    assert bare == "Query Q1: Smudged"
    for part in ("Queries 2", "Q1. Page 1 (printed iv): Total, 2023", "Numbers not checked 12"):
        assert part in summary(content)


def test_a_page_may_inherit_its_size_and_rotation(report):
    def flag():
        with pikepdf.open(io.BytesIO(marked(report))) as pdf:
            return [float(it) for it in pdf.pages[0].Annots[1].Rect]

    upright = flag()
    with pikepdf.open(report, allow_overwriting_input=True) as pdf:
        pdf.Root.Pages.Rotate, pdf.Root.Pages.MediaBox = 90, [10, 20, WIDTH, HEIGHT]
        del pdf.pages[0].obj.Rotate, pdf.pages[0].obj.MediaBox
        pdf.save()
    assert flag() == pytest.approx(upright, abs=0.01)


def test_a_continued_table_is_marked_on_the_page_of_its_totals(tmp_path):
    first, second = SALES[:3], [SALES[0], *SALES[3:]]
    pages = lambda it: draw_table(it, first, y=100), lambda it: draw_table(it, second, y=740)
    content = marked(write_pdf(tmp_path / "continued.pdf", *pages))
    assert (len(marks(content, 0)), len(marks(content, 1))) == (0, 3)
    assert "1. Page 2: Total, 2024" in summary(content)
    with pikepdf.open(io.BytesIO(content)) as pdf:
        assert {pdf.pages.index(pikepdf.Page(it.Dest[0])) for it in pdf.pages[2].Annots} == {1}


def test_the_summary_gives_coverage_unread_pages_and_decisions(report):
    def decide(document):
        document.unread_pages.append(UnreadPage(1, "scanned"))
        findings = document.tables[0].findings
        findings[0] = replace(findings[0], decision="dismissed", note="<b>Agreed</b> & filed")

    content = marked(report, change=decide)
    assert marks(content)[1][0] == "Dismissed"
    for part in ("Formulas that hold 2", "1 page unread (scanned): 1", ": <b>Agreed</b> & filed"):
        assert part in summary(content)


def test_labels_of_other_scripts_are_set_in_an_embedded_font(report):
    def relabel(document):
        document.tables[0].caption = "Umsatzerlöse, przychody łącznie, выручка"

    if not any(map(lettering._load, lettering._FONT_FILES)):
        pytest.skip("none of the known fonts is installed")
    content = marked(report, change=relabel)
    assert "Umsatzerlöse, przychody łącznie, выручка" in summary(content)
    with pikepdf.open(io.BytesIO(content)) as pdf:
        fonts = pdf.pages[-1].Resources.Font.values()
        assert any("/FontFile2" in it.get("/FontDescriptor", {}) for it in fonts)


def test_chinese_is_left_to_the_viewer_where_no_font_has_it(monkeypatch):
    monkeypatch.setattr(lettering, "_FONT_FILES", ())
    monkeypatch.setattr(lettering, "_font_names", {})
    assert lettering.markup("合计 <\U000f0000") == '<font name="STSong-Light">合计</font> &lt;?'


def test_other_annotations_are_kept_and_a_second_export_replaces_the_first(tmp_path):
    def reviewed(canvas):
        sales(canvas)
        canvas.textAnnotation("Seen", (20, 20, 40, 40))

    once = marked(write_pdf(tmp_path / "reviewed.pdf", reviewed))
    (tmp_path / "once.pdf").write_bytes(once)
    twice = marked(tmp_path / "once.pdf")
    assert marks(once)[0] == ("/Text", "Seen")
    assert marks(twice) == marks(once)
    with pikepdf.open(io.BytesIO(twice)) as pdf, pdf.open_outline() as outline:
        assert (len(pdf.pages), len(outline.root)) == (2, 1)


def reviewed_copy(report, review):
    """The marked-up copy, after a function has added to it. Its flag is the second mark."""
    path = report.with_name("reviewed.pdf")
    with pikepdf.open(io.BytesIO(marked(report))) as pdf:

        def add(subtype, page=0, **entries):
            kind = pikepdf.Name(f"/{subtype}")
            added = pdf.make_indirect(
                pikepdf.Dictionary(Subtype=kind, Rect=[9, 9, 29, 29], **entries)
            )
            pdf.pages[page].Annots.append(added)
            return added

        review(pdf.pages[0].Annots, add)
        pdf.save(path)
    return path


def discuss(annotations, add):
    tick, flag, _ = annotations
    flag.Popup = add("Popup", Parent=flag)
    add("Popup", Parent=tick)
    reply = add("Text", IRT=flag, T="Ada", Contents="Raised")
    add("Text", IRT=reply, T="Ben", Contents="Agreed")
    add("Text", IRT=flag, T="Ada", Contents="Done", State="Completed", StateModel="Review")
    add("Text", page=1, T="Ben", Contents="Signed off")


def threads(content):
    """Each reply with the subject of what it answers. Nothing may point off its page."""
    with pikepdf.open(io.BytesIO(content)) as pdf:
        annotations = pdf.pages[0].Annots
        present = [it.objgen for it in annotations]
        assert len(present) == len(set(present))
        for key in ("/IRT", "/Parent", "/Popup"):
            assert all(it[key].objgen in present for it in annotations if key in it)
        return {str(it.Contents): str(it.IRT.get("/Subj")) for it in annotations if "/IRT" in it}


def unchecked(document):
    document.tables[0].findings = document.tables[0].formulas = []


def test_replies_states_and_popups_pass_to_the_new_marks(report):
    again = marked(reviewed_copy(report, discuss))
    flag = "Does not add up"
    assert threads(again) == {"Raised": flag, "Agreed": "None", "Done": flag}
    assert len(marks(again)) == 8
    assert ("/Text", "Signed off") in marks(again, page=1)


def test_a_mark_that_is_gone_stays_for_its_replies_until_it_is_back(report):
    path = reviewed_copy(report, discuss)
    for _ in range(2):
        path.write_bytes(content := marked(path, change=unchecked))
        assert threads(content)["Raised"] == "Earlier mark"
        (comment,) = (text for subject, text in marks(content) if subject == "Earlier mark")
        assert comment.count("From an earlier export") == 1 and "Printed 51,194" in comment
    assert threads(marked(path))["Raised"] == "Does not add up"


def test_a_reply_that_was_orphaned_finds_its_mark_again(report):
    def orphan(annotations, add):
        add("Text", IRT=annotations[1], Contents="Raised")
        del annotations[1]

    assert threads(marked(reviewed_copy(report, orphan))) == {"Raised": "Does not add up"}


def test_what_was_typed_into_a_mark_is_kept(report):
    def edit(annotations, add):
        annotations[1].Contents = f"{annotations[1].Contents} Ask Ben."

    path = reviewed_copy(report, edit)
    for _ in range(2):
        path.write_bytes(marked(path))
    found = dict(marks(path.read_bytes()))
    assert found["Earlier mark"].endswith("Ask Ben.") and "Does not add up" in found


OLD_TICK = "Total = North + South\n1,204 + 396 = 1,600\nPrinted 1,600: holds."
OLD_FLAG = (
    "Finding 1\nTotal = North + South\n1,204 + 396 = 1,600\n"
    "Printed 1,060, computed 1,600, difference -540.\n"
    "Likeliest suspect: 1,060 (Total, 2024) would have to be 1,600 (two digits swapped)\n"
    "Other suspects: 1,204 (North, 2024); 396 (South, 2024)"
)


def test_what_was_typed_into_a_mark_of_release_6a3c79b_is_kept(report):
    own = [OLD_TICK, OLD_FLAG, f"{OLD_TICK}\r\r{OLD_TICK}"]
    typed = [it.format(one) for it in ("{} Ask Ben.", "{}\rNote 5", "Seen\n{}") for one in own]

    def edit(annotations, add):
        for comment in (*own, *typed):
            add("Square", T="crossfoot", Contents=comment)

    found = marks(marked(reviewed_copy(report, edit)))
    assert [it.partition("\n")[2] for subject, it in found if subject == "Earlier mark"] == typed


def test_a_copy_is_as_old_as_its_original_though_a_reviewer_saves_it(report):
    path = reviewed_copy(report, discuss)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.docinfo.ModDate = "D:20990101000000Z"
        pdf.save()
    assert stated_date(path) == stated_date(report) is not None


XMP = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:a="http://www.aiim.org/pdfa/ns/id/" a:part="2" a:conformance="B"/>
<rdf:Description xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"
  xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfx="http://ns.adobe.com/pdfx/1.3/">
<pdfuaid:part>1</pdfuaid:part><pdf:Keywords>Accounts</pdf:Keywords>
<pdfx:GTS_PDFXVersion>PDF/X-3</pdfx:GTS_PDFXVersion></rdf:Description>
</rdf:RDF></x:xmpmeta><?xpacket end="w"?>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_copy_claims_no_standard_and_keeps_other_metadata(report, encoding):
    with pikepdf.open(report, allow_overwriting_input=True) as pdf:
        pdf.Root.Metadata = pdf.make_stream(XMP.encode(encoding))
        pdf.docinfo.GTS_PDFXVersion = "PDF/X-3"
        pdf.save(fix_metadata_version=False)
    content = marked(report)
    with pikepdf.open(io.BytesIO(content)) as pdf:
        assert list(pdf.open_metadata().values()) == ["Accounts"]
        assert b"aiim.org" not in pdf.Root.Metadata.read_bytes()
        assert "/GTS_PDFXVersion" not in pdf.docinfo and "/Producer" in pdf.docinfo
    assert "Only the original claims to meet PDF/A and PDF/UA and PDF/X." in summary(content)


def test_a_locked_file_stays_locked(tmp_path):
    lock = StandardEncryption("sesame", "owner", strength=128)
    content = marked(write_pdf(tmp_path / "locked.pdf", sales, encrypt=lock), "sesame")
    assert len(marks(content, password="sesame")) == 3
    with pytest.raises(pikepdf.PasswordError):
        marks(content)


def test_a_signed_file_gets_a_remark(report):
    with pikepdf.open(report, allow_overwriting_input=True) as pdf:
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[], SigFlags=3)
        pdf.save()
    (remark,) = write_marked_pdf(crossfoot.extract(report)[0], report, io.BytesIO())
    assert "signature" in remark
    assert "valid on the original only" in summary(marked(report))


def test_an_original_that_has_changed_is_refused(report):
    with pytest.raises(RefusedFileError, match="changed since it was read"):
        marked(report, change=lambda _: write_pdf(report, sideways))
