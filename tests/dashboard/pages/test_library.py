import pytest
from browsing import downloaded, visit
from graph_reading import run_cypher
from pdf_writer import draw_table, write_pdf
from playwright.sync_api import expect
from sample_files import MISPRINTED_SALES, SALES, write

from crossfoot.core.errors import RefusedFileError
from crossfoot.graph.database import Database
from crossfoot.library.outcomes import Intake


@pytest.fixture
def latest(page):
    """The outcomes of the latest files, which all tabs share."""
    panel = page.locator(".st-key-outcomes")
    yield panel
    page.goto("/")
    panel.get_by_role("button", name="Clear").click()
    expect(panel).to_have_count(0)


def drop(page, *paths):
    page.goto("/")
    page.locator("input[type=file]").set_input_files(paths)


def test_a_dropped_file_leads_to_its_finding_and_a_refused_one_says_why(page, latest, tmp_path):
    sales = write(tmp_path / "sales.csv", MISPRINTED_SALES)
    drop(page, sales, write(tmp_path / "torn.pdf", "%PDF-1.4\n"))
    expect(latest.locator("tr", has_text="torn.pdf")).to_contain_text("damaged")
    expect(latest.locator("tr", has_text="sales.csv")).to_contain_text("12 of 12 numbers checked")
    latest.get_by_role("link", name="See 1 finding").click()
    expect(page.locator(".finding .size b")).to_have_text(["Off by 720"])
    visit(page, "/cypher?query=documents")
    expect(page.locator(".answer tr", has_text="sales.csv")).to_contain_text("the uploaded")
    assert "uploads" not in str(downloaded(page, page.get_by_role("button", name="Download as")))


def test_files_are_added_with_the_rounding_that_is_chosen(page, latest, tmp_path):
    page.goto("/?rounding=none")
    off_by_one = write(tmp_path / "exact.csv", SALES.replace("51,914", "51,915"))
    page.locator("input[type=file]").set_input_files(off_by_one)
    latest.get_by_role("link", name="See 1 finding").click()
    expect(page.get_by_text("Rounding: none, as you stated.")).to_be_visible()


def test_what_a_command_left_unread_is_listed_and_can_be_read_or_cleared(
    page, latest, store, address, tmp_path
):
    with pytest.raises(RefusedFileError):
        store.ingest(write(tmp_path / "blank.csv", ""))
    with Database(address) as database:
        Intake.of_uploads(database, [("left.csv", SALES.encode())], None).end()
    page.goto("/")
    expect(latest).to_contain_text("2 files not read")
    latest.get_by_role("button", name="Take one off").click()
    page.get_by_role("button", name="blank.csv").click()
    expect(latest).to_contain_text("1 file not read")
    latest.get_by_role("button", name="Read 1 remaining file").click()
    latest.get_by_role("link", name="left.csv").click()
    expect(page.get_by_text("Read from the uploaded left.csv")).to_be_visible()
    assert store.unread().empty


def test_a_locked_pdf_is_read_with_its_password_and_its_page_shown(page, latest, tmp_path):
    drop(page, write_pdf(tmp_path / "locked.pdf", draw_table, encrypt="sesame"))
    for password, outcome in (("barley", "doesn't open"), ("sesame", "added")):
        latest.get_by_label("The PDF's password").fill(password)
        latest.get_by_role("button", name="Read with this password").click()
        expect(latest.locator("table")).to_contain_text(outcome)
    latest.get_by_role("link", name="1 table").click()
    expect(page.locator(".paper img")).to_be_visible()


def test_removing_the_last_document_brings_the_offer_of_the_examples(page, store, latest):
    for source in set(store.documents()["source"]) - {"budget.xlsx"}:
        store.remove(source)
    page.goto("/")
    page.get_by_role("link", name="budget.xlsx").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_text("The library is empty")).to_be_visible()
    header = page.get_by_test_id("stHeader")
    for title in ("Tables", "Findings", "State of the art", "Conflicts", "Concepts"):
        header.get_by_role("link", name=title).click()
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator(".empty")).to_contain_text("yet")
    for bookmark in ("/tables?table=gone/0", "/conflicts?paper=gone"):
        visit(page, bookmark)
        expect(page.locator("p.warning")).to_contain_text("no longer in the library")
    header.get_by_role("link", name="Library").click()
    page.get_by_role("button", name="Load the examples").click()
    expect(latest.get_by_text("added")).to_have_count(5)
    expect(page.locator("tr", has_text="Tinwhistle")).to_contain_text(r"59 of 59")


def test_a_document_of_an_earlier_release_can_be_read_again(page, address):
    with Database(address) as database:
        run_cypher(
            database, "MATCH (it:Document {source: 'budget.xlsx'}) SET it.read_for_format = 2"
        )
    page.goto("/")
    page.get_by_role("link", name="budget.xlsx").click()
    expect(page.get_by_text("stored by an earlier release")).to_be_visible()
    page.get_by_role("button", name="Read again").click()
    page.get_by_role("button", name="Read the file again").click()
    expect(page.get_by_text("stored by an earlier release")).to_have_count(0, timeout=60_000)
