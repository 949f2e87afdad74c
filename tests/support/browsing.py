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
