"""How long a running dashboard takes to answer, as Chromium sees it. It changes nothing.

    crossfoot ingest DATA/reports DATA/evidence/papers
    crossfoot dashboard --no-browser &
    python benchmarks/dashboard.py LINK [--document 3m-2018-10k.pdf]

Each time runs from a click until the view is whole. Start the dashboard anew before each run, or
the first visits find their pictures cached.
"""

import argparse
import shutil
import time
from collections import defaultdict
from statistics import median

from playwright.sync_api import Locator, Page, sync_playwright

PAGES = ("Findings", "State of the art", "Conflicts", "Concepts", "Cypher", "Library")
ROUNDS = 3
TABLES = 10
IDLE = "document.querySelector('[data-test-script-state=notRunning]')"


def seconds(page: Page, target: Locator, selector: str, text: str) -> float:
    """Until the element has this text and Streamlit has finished."""
    target.wait_for()
    start = time.perf_counter()
    target.dispatch_event("click")
    page.wait_for_function(
        f"([at, text]) => document.querySelector(at)?.textContent.includes(text) && {IDLE}",
        arg=[selector, text],
    )
    return time.perf_counter() - start


def measure(page: Page, document: str) -> dict[str, list[float]]:
    times = defaultdict(list)
    for title in PAGES * ROUNDS:
        link = page.get_by_test_id("stHeader").get_by_role("link", name=title)
        times[f"Open {title}"].append(seconds(page, link, ".heading h1", title))
    link = page.get_by_role("link", name=document, exact=True)
    times["Open a document"].append(seconds(page, link, ".heading h1", document))
    rows = page.locator(".listing tr:has(a)")
    formulas = [
        int(it.replace(",", "")) for it in rows.locator("td:nth-child(4)").all_inner_texts()
    ]
    for at in sorted(range(len(formulas)), key=formulas.__getitem__, reverse=True)[:TABLES]:
        link = rows.nth(at).get_by_role("link")
        times["Open a table"].append(seconds(page, link, ".formula-bar", "Click a figure"))
        for cell in page.locator(".drawn[data-marked] .holds").all()[:3]:
            ref = cell.get_attribute("data-ref")
            times["Choose a cell"].append(seconds(page, cell, ".formula-bar > b", ref))
        page.go_back()
        page.wait_for_function(f"document.querySelector('.heading h1') && {IDLE}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("link", help="the one that the dashboard printed")
    parser.add_argument("--document", default="3m-2018-10k.pdf", help="a PDF with many formulas")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(arguments.link)
        page.wait_for_function(f"document.querySelector('.listing') && {IDLE}")
        times = measure(page, arguments.document)
    print("| Step | Median, s | Slowest, s |\n| --- | --- | --- |")
    for step, values in times.items():
        print(f"| {step} | {median(values):.2f} | {max(values):.2f} |")


if __name__ == "__main__":
    main()
