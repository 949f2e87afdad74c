"""What a user does in the browser, on the pages about papers."""

import csv
from pathlib import Path

from playwright.sync_api import expect


def wait_for_run(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def choose(page, label, option, within=None):
    box = (within or page).get_by_role("combobox", name=label)
    expect(box).to_be_visible()
    wait_for_run(page)
    box.click()
    page.get_by_role("option", name=option).click()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def visit(page, address):
    """Opens a view as a link does, which is far quicker than a reload, and waits for all of it."""
    page.wait_for_selector("[data-test-script-state=notRunning] .stHtml :is(h1, p)")
    page.evaluate(
        """address => new Promise((resolve, reject) => {
            const app = document.querySelector("[data-test-script-state]");
            // A quick run may end before the page has shown that it runs, so its text tells too.
            const before = app.textContent;
            let ran = false;
            new MutationObserver(() => {
                if (app.dataset.testScriptState !== "notRunning") ran = true;
                else if (ran || app.textContent !== before) resolve();
            }).observe(app, {attributes: true, childList: true, subtree: true});
            setTimeout(reject, 120000, address);
            history.pushState({}, "", address);
            dispatchEvent(new PopStateEvent("popstate"));
        })""",
        address,
    )
    assert page.get_by_test_id("stException").all_inner_texts() == []
