"""`crossfoot demo` as a user runs it, seen through Chromium."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from graph_reading import run_cypher
from playwright.sync_api import expect, sync_playwright
from sample_files import interchange_line, write

import crossfoot
from crossfoot.graph.database import Database

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE = 40_000
MARKUP = "<img src=/x.png onerror=alert(1)> ![a](/y.png) **b**"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def demo(address):
    with Database(address) as database:
        run_cypher(database, "MATCH (node) DETACH DELETE node")
    command = [sys.executable, "-m", "crossfoot", "demo", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        url = next(it[0] for line in process.stderr if (it := re.search(r"http://[\d.:]+", line)))
        (streamlit,) = psutil.Process(process.pid).children()
        yield url, streamlit
        process.terminate()
    assert not streamlit.is_running()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, ONLY_LOOPBACK])


@pytest.fixture
def page(demo, browser):
    page = browser.new_page(base_url=demo[0], viewport={"width": 1400, "height": 1200})
    page.set_default_timeout(PATIENCE)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    yield page
    page.close()
    assert [url for url in requested if not url.removeprefix("blob:").startswith(demo[0])] == []


def printed_cell(page, text):
    return page.locator("table.printed td").get_by_text(text, exact=True)


def test_it_listens_on_loopback_alone(demo):
    sockets = demo[1].net_connections("inet")
    assert {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_a_document_opens_at_its_table_and_a_result_lights_its_operands(page):
    page.goto("/")
    page.get_by_role("link", name="annual-report.pdf").click()
    words = "Total revenue = Bicycles + Parts and accessories + Repairs"
    expect(page.get_by_text(words)).to_have_count(3)
    printed_cell(page, "66,721").hover()
    expect(printed_cell(page, "48,216")).to_have_css("background-color", "rgba(255, 193, 7, 0.4)")
    expect(printed_cell(page, "43,907")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_finding_leads_to_its_cell(page):
    page.goto("/findings")
    expect(page.get_by_text("Printed 18,448, computed 18,088, difference 360")).to_be_visible()
    page.locator(".finding a").click()
    expect(page.locator("td.chosen.broken")).to_have_text("18,448")


def test_a_leaderboard_follows_the_choice_and_downloads(page):
    page.goto("/leaderboards")
    leader = page.locator("table.listing tr").nth(1)
    expect(leader).to_contain_text(re.compile(r"LanternGNN\s*84\.1"))
    page.get_by_role("combobox").first.click()
    page.get_by_role("option", name="Orchard").click()
    expect(leader).to_contain_text(re.compile(r"WickerNet\s*72\.4"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert next(csv.DictReader(lines))["method"] == "WickerNet"
    page.reload()
    expect(leader).to_contain_text("WickerNet")


def test_a_conflict_leads_to_both_cells(page):
    for source, printed in (("alder-2023", "70.6"), ("birch-2024", "67.6")):
        page.goto("/conflicts")
        page.get_by_role("link", name=source).click()
        expect(page.locator("td.chosen")).to_have_text(printed)


def test_a_documents_text_stays_text(page, tmp_path):
    rows = [["", MARKUP], [MARKUP, "12,345"], ["Other", "54,321"], ["Total", "66,666"]]
    with crossfoot.connect() as store:
        store.ingest(write(tmp_path / "a.jsonl", interchange_line(MARKUP, rows, MARKUP)))
    page.goto("/")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("p.caption")).to_have_text(MARKUP)
    expect(printed_cell(page, MARKUP)).to_have_count(2)
    assert page.locator("img[src$='x.png'], img[src$='y.png']").count() == 0
