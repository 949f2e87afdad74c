import csv
from pathlib import Path

import openpyxl
import pytest
from browsing import visit
from playwright.sync_api import expect
from sample_files import INCOMPLETE_SALES, MISPRINTED_SALES, write

SALES, EXPENSES = "Total, 2024", "Total operating expenses, 2024"


@pytest.fixture(autouse=True)
def two_findings(store, tmp_path):
    """Off by 720 in a CSV file, and by 360 thousand in the example report."""
    store.ingest(write(tmp_path / "sales.csv", MISPRINTED_SALES))
    yield
    for number in store.query("decisions")["number"]:
        store.undo_decision(int(number))


def card(page, title):
    return page.locator("[class*=st-key-finding-]", has=page.locator("h2", has_text=title))


def test_findings_come_largest_first_with_their_crop_sum_and_suspect(page):
    page.goto("/findings")
    expect(page.locator(".finding h2")).to_have_text([EXPENSES, SALES])
    expenses = card(page, EXPENSES)
    expect(expenses.locator(".cause")).to_contain_text("would have to be 3,951")
    expect(expenses.locator(".size")).to_contain_text("2% of the computed figure")
    figures = ["8,623", "3,591", "5,874", "18,088", "18,448", "360"]
    expect(expenses.locator(".worked td:last-child")).to_have_text(figures)
    expect(expenses.locator(".picture .suspect")).to_have_attribute("data-ref", "C11")
    expect(card(page, SALES).locator("table.printed .broken")).to_have_text("51,194")

    page.get_by_label("Materiality").fill("500")
    page.keyboard.press("Enter")
    expect(page.locator(".finding h2")).to_have_text([SALES])
    expect(page.get_by_text("1 finding below the materiality of 500")).to_be_visible()
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Open findings as CSV").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row["printed"] for row in csv.DictReader(lines)] == ["51,194"]

    page.goto("/findings?materiality=lots")
    expect(page.locator("p.warning")).to_contain_text("All findings are listed")
    expect(page.locator(".finding h2")).to_have_count(2)


def test_decisions_keep_their_notes_through_a_refresh_and_can_be_reopened(page, store):
    page.goto("/findings")
    card(page, EXPENSES).get_by_label("Note").fill("Told the *printer*")
    card(page, EXPENSES).get_by_role("button", name="Accept").click()
    expect(page.locator(".finding h2")).to_have_text([SALES])
    card(page, SALES).get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("No open findings")).to_be_visible()
    store.refresh()
    page.get_by_text("Accepted (1)").click()
    expect(card(page, EXPENSES).locator(".decision")).to_have_text("accepted Told the *printer*")
    page.get_by_role("button", name="Reopen").click()
    expect(page.get_by_text("Open (1)")).to_be_visible()
    assert list(store.query("decisions")["decision"]) == ["dismissed"]
    page.goto("/")
    page.get_by_role("link", name="1 dismissed").click()
    expect(page.locator(".finding h2")).to_have_text([SALES])


def test_a_dismissed_finding_is_grey_and_counted_apart_but_in_the_csv(page, store, tmp_path):
    title = "Net Sales by Region and Segment (Details) - USD ($)"
    book = openpyxl.Workbook()
    book.active.title = title[:31]
    for label, *figures in csv.reader(MISPRINTED_SALES.replace("Region", title).splitlines()):
        book.active.append([label, *(int(it.replace(",", "")) for it in figures)])
    book.save(tmp_path / "filing.xlsx")
    store.ingest(tmp_path / "filing.xlsx")
    found = store.check().set_index("source").loc["filing.xlsx"]
    store.dismiss(found["finding"])
    red = page.locator(":is(.bad, .broken, .suspect, g.red):not(.legend *)")

    page.goto(f"/?document={found['document_id']}")
    expect(page.locator(".tiles")).to_contain_text("0Findings0Queries1Dismissed")
    expect(page.locator(".listing tr", has_text=f"1. {title}")).to_contain_text("1 dismissed")
    expect(red).to_have_count(0)
    visit(page, f"/tables?table={found['table_id']}&cell=C5")
    expect(page.locator(".table-findings .badge")).to_have_text(["1 dismissed"])
    expect(page.locator(".pane .dismissed")).to_have_attribute("data-ref", "C5")
    expect(red).to_have_count(0)
    page.get_by_role("link", name="Review under Findings").click()
    expect(page.locator(".finding.dismissed")).to_contain_text("1.4% of the computed figure")
    expect(page.get_by_text("0 findings in 1 table")).to_contain_text("1 dismissed finding")
    expect(red).to_have_count(0)
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="All findings").click()
    assert download.value.suggested_filename == "filing-findings.csv"
    (row,) = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert (row["decision"], float(row["share"])) == (
        "dismissed",
        pytest.approx(720 / 51_914, 1e-5),
    )


def test_a_formula_is_rejected_from_its_finding_or_its_cell_and_comes_back(page):
    page.goto("/findings")
    card(page, SALES).get_by_role("button", name="Reject formula").click()
    expect(page.locator(".finding h2")).to_have_text([EXPENSES])
    page.get_by_role("link", name=EXPENSES).click()
    page.get_by_role("button", name="Reject formula").first.click()
    page.get_by_role("button", name="Reject", exact=True).click()
    expect(page.locator(".formula-bar")).to_contain_text("An operand of 1 formula")
    expect(page.locator(".pane .broken")).to_have_count(0)

    page.goto("/findings?show=decisions")
    expect(page.locator(".decision")).to_contain_text([EXPENSES, SALES])
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_text("Open (1)")).to_be_visible()


def test_a_query_is_counted_shown_and_decided(page, store, tmp_path):
    store.ingest(write(tmp_path / "gaps.csv", INCOMPLETE_SALES))
    page.goto("/")
    page.get_by_role("link", name="1 query").click()
    expect(page.locator(".finding.query h2")).to_have_text([SALES])
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Numbers not checked as CSV").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row["cell"] for row in csv.DictReader(lines)] == ["C2", "C4", "C5"]
    page.keyboard.press("Escape")
    page.get_by_role("link", name=SALES, exact=True).click()
    expect(page.locator(".pane .queried")).to_have_text("51,914")
    expect(page.locator(".pane .unchecked")).to_have_text(["26,871", "8,834"])
    expect(page.locator(".formula-bar")).to_contain_text("queried")
    page.get_by_role("link", name="Review under Findings").click()
    card(page, SALES).get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("No open queries")).to_be_visible()
    expect(page.get_by_text("Dismissed (1)")).to_be_visible()


def test_undo_in_an_outdated_tab_spares_the_decision_that_has_taken_its_number(page, store):
    expenses, sales = store.check()["finding"]
    number = store.accept(expenses)
    page.goto("/findings?show=decisions")
    expect(page.locator(".decision")).to_contain_text([EXPENSES])
    expect(page.get_by_role("button", name="Download as CSV")).to_be_visible()
    store.undo_decision(number)
    assert store.dismiss(sales) == number
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".decision")).to_contain_text([SALES])
    assert list(store.query("decisions")["decision"]) == ["dismissed"]


def test_a_decision_from_an_outdated_tab_is_told_of_and_its_note_is_kept(page, store):
    page.goto("/findings")
    page.get_by_label("Your name").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    card(page, SALES).get_by_label("Note").fill("Mine")
    store.dismiss(store.check()["finding"][1], note="Theirs", by="Ann")
    card(page, SALES).get_by_role("button", name="Accept").click()
    expect(page.locator("p.warning")).to_contain_text("Dismissed: Theirs (Ann, ")
    expect(page.locator("p.warning")).to_contain_text("Your note: Mine")
    page.get_by_role("button", name="Use mine instead").click()
    page.get_by_text("Accepted (1)").click()
    expect(card(page, SALES)).to_contain_text("Bo, 20")
    assert "Dismissed: Theirs" in store.query("decisions")["also_said"][0][-1]


def test_the_library_counts_the_latest_draft_and_lets_it_be_unlinked(page, store, tmp_path):
    store.ingest(write(tmp_path / "sales_v2.csv", f"Sales\n{MISPRINTED_SALES}"))
    page.goto("/")
    expect(page.locator(".draft")).to_contain_text(["Draft 2 of 2", "Draft 1: sales.csv"])
    page.get_by_role("link", name="sales_v2.csv").click()
    page.get_by_role("button", name="Drafts").click()
    page.get_by_role("button", name="Unlink").click()
    expect(page.get_by_text("It now stands alone.")).to_be_visible()
    assert store.documents()["latest"].all()
    page.get_by_role("combobox", name="This is a later draft of").fill("sales.csv")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Link them").click()
    expect(page.locator(".badge", has_text="latest")).to_be_visible()
