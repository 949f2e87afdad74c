from browsing import choose, downloaded
from playwright.sync_api import expect


def test_a_conflict_shows_both_pages_side_by_side_and_leads_to_the_cells(page):
    page.goto("/conflicts")
    expect(page.locator("h2.pair")).to_contain_text("PathRipple on Orchard, Accuracy")
    pictures = page.locator(".source-card .picture", has=page.locator(".chosen"))
    expect(pictures).to_have_count(2)
    left, right = (it.bounding_box() for it in pictures.all())
    assert left["x"] + left["width"] < right["x"]
    (pair,) = downloaded(page, page.get_by_role("button", name="Download as CSV"))
    assert (pair["a_score"], pair["b_score"]) == ("70.6", "67.6")
    for side, printed in enumerate(("70.6", "67.6")):
        page.locator(".source-card .top a").nth(side).click()
        expect(page.locator("td.chosen")).to_have_text(printed)
        page.go_back()


def test_a_filter_that_matches_nothing_shows_no_other_conflict(page):
    page.goto("/conflicts?dataset=Harbour")
    expect(page.get_by_text("No scores conflict")).to_be_visible()
    choose(page, "Dataset", "Orchard")
    expect(page.locator(".source-card")).to_have_count(2)
