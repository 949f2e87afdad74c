import csv
from pathlib import Path

import openpyxl
import pypdfium2
from pdf_writer import draw_table, write_pdf
from playwright.sync_api import expect
from sample_files import write


def open_table(page, store, source, cell=""):
    table_id = store.query("tables", params={"source": source})["table_id"][0]
    page.goto(f"/tables?table={table_id}&cell={cell}")
    page.wait_for_selector(".pane[data-marked]")


def refs(locator):
    return locator.evaluate_all("cells => cells.map(cell => cell.dataset.ref)")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path())


def test_a_click_on_the_page_lights_the_operands_in_both_and_tells_the_formula(page, store):
    open_table(page, store, "annual-report.pdf")
    page.locator(".paper [data-ref=B6]").click()
    bar = page.locator(".formula-bar")
    expect(bar).to_contain_text("Total revenue = Bicycles + Parts and accessories + Repairs")
    expect(bar).to_contain_text("48,216 + 12,874 + 5,631 = 66,721")
    expect(page.locator(".drawn .operand")).to_have_text(["48,216", "12,874", "5,631"])
    assert refs(page.locator(".paper .operand")) == ["B3", "B4", "B5"]
    page.keyboard.press("ArrowRight")
    expect(bar).to_contain_text("= 60,377")
    page.reload()
    expect(page.locator(".drawn .chosen")).to_have_text("60,377")


def test_the_graph_is_walked_to_dependents_operands_and_headers(page, store):
    open_table(page, store, "annual-report.pdf", "C11")
    for text in ("18,448", "8,623", "Selling and marketing"):
        page.locator("g.node:not(.chosen)", has_text=text).click()
        expect(page.locator("g.node.chosen")).to_contain_text(text)
        expect(page.locator(".drawn .chosen")).to_have_text(text)


def test_the_next_table_drops_the_cell_and_everything_downloads(page, store):
    open_table(page, store, "annual-report.pdf", "B6")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".page-number")).to_have_text(["page 2"])
    expect(page.locator(".formula-bar")).to_contain_text("Click a figure")
    page.get_by_role("button", name="Download").click()
    lines = download(page, "This table as CSV").read_text("utf-8-sig").splitlines()
    assert ["Islands", "8,118", "12.2%", "8,463", "(4.1)%"] in csv.reader(lines)
    with download(page, "Workbook with live formulas").open("rb") as file:
        values = [
            it for sheet in openpyxl.load_workbook(file) for row in sheet.values for it in row
        ]
    assert any("SUM(" in str(value) for value in values)
    with pypdfium2.PdfDocument(download(page, "Marked-up PDF")) as pdf:
        assert len(pdf) > 2


def test_a_cell_far_down_a_long_sheet_is_opened_in_view(page, store, tmp_path):
    lines = "".join(f"Shop {it},{1000 + it * 7}\n" for it in range(450))
    store.ingest(write(tmp_path / "long.csv", "Shop,Sales\n" + lines))
    open_table(page, store, "long.csv", "B390")
    expect(page.get_by_text("201 to 400 of 450")).to_be_visible()
    expect(page.locator(".drawn .chosen")).to_have_text("3716")
    expect(page.locator(".drawn .chosen")).to_be_in_viewport()
    expect(page.locator(".drawn thead").get_by_text("Sales")).to_be_in_viewport()


def test_a_locked_file_is_unlocked_beside_its_export(page, store, tmp_path):
    store.ingest(write_pdf(tmp_path / "shut.pdf", draw_table, encrypt="open"), password="open")
    page.goto(f"/findings?document={store.documents().set_index('source')['id']['shut.pdf']}")
    page.get_by_role("button", name="Download").click()
    page.get_by_label("The PDF's password").fill("barley")
    page.get_by_role("button", name="Unlock").click()
    expect(page.get_by_text("that password doesn't open it")).to_be_visible()
    page.get_by_label("The PDF's password").fill("open")
    page.get_by_role("button", name="Unlock").click()
    with pypdfium2.PdfDocument(download(page, "Marked-up PDF"), password="open") as pdf:
        assert len(pdf) > 1


def test_a_locked_file_asks_for_its_password_and_a_lost_one_is_named(page, store, tmp_path):
    path = write_pdf(tmp_path / "locked.pdf", draw_table, encrypt="sesame")
    store.ingest(path, password="sesame")
    open_table(page, store, "locked.pdf")
    page.get_by_label("The PDF's password").fill("sesame")
    page.get_by_role("button", name="Show the page").click()
    expect(page.locator(".paper img")).to_be_visible()
    path.unlink()
    page.reload()
    expect(page.locator("p.warning")).to_contain_text("the file is no longer at")
    expect(page.locator(".drawn")).to_contain_text("1,600")
