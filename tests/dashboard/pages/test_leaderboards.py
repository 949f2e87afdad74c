import re

import pytest
from browsing import choose, downloaded
from playwright.sync_api import expect

from crossfoot.dashboard.pages.leaderboards.dot_plot import ticks


def test_a_ranking_follows_the_choice_and_each_score_opens_its_page(page):
    page.goto("/leaderboards")
    methods = page.locator(".ranking td:nth-child(2) a")
    expect(methods.first).to_have_text("LanternGNN")
    choose(page, "Dataset", "Orchard")
    expect(methods.first).to_have_text("WickerNet")
    rows = downloaded(page, page.get_by_role("button", name="Download as CSV"))
    assert [row["score"] for row in rows[:3]] == ["72.4", "71.8", "70.6"]

    best, lower = (page.locator(f".strip a[title^='{it}']") for it in ("70.6", "67.6"))
    assert lower.bounding_box()["x"] < best.bounding_box()["x"]
    lower.click()
    expect(page.locator(".source-card .top")).to_contain_text(re.compile(r"67\.6\s*birch-2024"))
    page.reload()
    expect(page.locator(".source-card .picture .chosen")).to_have_attribute("data-ref", "C4")
    page.locator(".source-card .excerpt").click()
    expect(page.locator("td.chosen")).to_have_text("67.6")


def test_an_address_that_names_a_lost_dataset_says_so(page):
    page.goto("/leaderboards?dataset=Lighthouse&score=gone")
    expect(page.locator("p.warning")).to_contain_text("“Lighthouse” has no scores")
    expect(page.locator(".source-card .top b")).to_have_text("84.1")


def test_the_questions_follow_their_blanks_and_show_their_cypher(page):
    page.goto("/leaderboards?view=questions&top=1")
    expect(page.get_by_role("cell", name="5 methods")).to_be_visible()
    expect(page.get_by_text("None was found.")).to_be_visible()
    choose(page, "Dataset", "Orchard", page.locator(".st-key-sentence-conflicts"))
    expect(page.get_by_text("Yes: 1 pair.")).to_be_visible()
    choose(page, "Dataset", "Orchard", page.locator(".st-key-sentence-top"))
    expect(page.locator("table", has_text="Rank").locator("td:nth-child(2)")).to_have_text(
        ["WickerNet"]
    )
    page.get_by_role("link", name="The Cypher that answers this").nth(1).click()
    expect(page.locator(".answer td:nth-child(2)")).to_have_text(["WickerNet"])


def test_an_audit_leads_to_both_pages_of_a_baseline(page):
    page.goto("/leaderboards?view=audit")
    choose(page, "Paper", "birch-2024")
    expect(page.locator(".badge")).to_have_text(["beaten", "survives", "beaten", "worse here"])
    page.get_by_role("link", name="Both pages").click()
    expect(page.locator(".source-card .top b")).to_have_text(["70.6", "67.6"])


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (76.8, 83, [76, 78, 80, 82, 84]),
        (-0.03, 0.05, [-0.04, -0.02, 0, 0.02, 0.04, 0.06]),
        (0, 0, [-1, -0.5, 0, 0.5, 1]),
    ],
)
def test_an_axis_encloses_the_scores_in_round_numbers(low, high, expected):
    assert ticks(low, high) == pytest.approx(expected)
