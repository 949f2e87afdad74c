import pytest
from browsing import choose, downloaded
from playwright.sync_api import expect
from sample_files import interchange_line, write

CAPTION = "Table 1: Accuracy of each method on the datasets."
HEADER = ("Method", "Harbour", "Orchard")
MARKUP = '<img src=/x.png>![a](/y.png)"\\N&amp;z'


@pytest.fixture(autouse=True)
def no_corrections_left(store):
    yield
    for number in store.query("corrections")["number"]:
        store.undo_correction(int(number))


def add_paper(store, tmp_path, source, *rows):
    store.ingest(
        write(tmp_path / "paper.jsonl", interchange_line(source, [HEADER, *rows], CAPTION))
    )


def submit(page, name):
    page.get_by_test_id("stBaseButton-primary").get_by_text(name).click()
    expect(page.locator("p.success")).to_contain_text("Saved.")


def leaders(store):
    return list(store.top("Orchard", "accuracy")["method"])


def test_the_graph_is_walked_to_a_name_which_is_merged_and_restored(page, store):
    before = leaders(store)
    page.goto("/concepts")
    page.locator("g.node", has_text="Orchard").click()
    expect(page.locator("g.node.chosen text")).to_have_text("Orchard")
    expect(page.locator("g.node", has_text="Tramway")).to_have_count(0)
    page.locator("g.node", has_text="LanternGNN").click()
    expect(page.locator("h2.pair")).to_contain_text("LanternGNN")
    choose(page, "Merge into", "WickerNet")
    submit(page, "Merge")
    expect(page.locator("h2.pair")).to_contain_text("WickerNet")
    expect(page.get_by_role("cell", name="LanternGNN", exact=True)).to_be_visible()
    assert leaders(store) == [it for it in before if it != "LanternGNN"]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("p.success")).to_contain_text("Undone")
    assert leaders(store) == before


def test_a_conflict_is_settled_by_a_split_which_the_list_takes_back(page):
    page.goto("/conflicts")
    page.get_by_role("link", name="Split it").click()
    choose(page, "Split off", "birch-2024")
    submit(page, "Split")
    page.get_by_role("link", name="Conflicts").click()
    expect(page.get_by_text("No scores conflict")).to_be_visible()
    page.goto("/concepts?view=corrections")
    (row,) = downloaded(page, page.get_by_role("button", name="Download as CSV"))
    assert (row["name"], row["source"]) == ("PathRipple", "birch-2024-wickernet.pdf")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("No corrections yet")).to_be_visible()


def test_a_direction_turns_the_ranking_and_a_role_ends_a_dataset(page, store):
    before = leaders(store)
    page.goto("/concepts")
    page.locator("g.node", has_text="Accuracy").click()
    page.get_by_text("Direction", exact=True).click()
    page.get_by_role("button", name="Lower is better").click()
    expect(page.locator("h2.pair")).to_contain_text("lower is better")
    assert leaders(store)[-1] == before[0]
    page.locator("g.node", has_text="Tramway").click()
    expect(page.locator("h2.pair")).to_contain_text("Tramway")
    page.get_by_text("Role", exact=True).click()
    choose(page, "Its role", "something else")
    submit(page, "Set the role")
    assert set(store.query("leaderboards")["dataset"]) == {"Harbour", "Orchard"}


def test_a_twin_is_offered_and_a_documents_text_stays_text(page, store, tmp_path):
    add_paper(store, tmp_path, MARKUP, (MARKUP, "82.7", "72.4"), ("PathRipple", "79.3", "70.1"))

    def expect_as_text(selector):
        expect(page.locator(selector).filter(has_text=MARKUP).first).to_be_visible()
        assert page.locator("img[src$='x.png'], img[src$='y.png']").count() == 0

    page.goto("/leaderboards?dataset=Orchard")
    expect_as_text(".ranking td")
    assert any(MARKUP in it.get_attribute("title") for it in page.locator(".strip a").all())
    page.get_by_role("link", name="Conflicts").click()
    expect(page.locator(".ranking")).to_have_count(0)
    expect_as_text("table.listing")
    page.get_by_role("link", name="Concepts").first.click()
    node = page.locator("g.node", has_text="<img")
    expect(node).to_be_visible()
    lines = node.locator("text").all_text_contents()
    assert "".join(lines).replace(" ", "") == MARKUP.replace(" ", "")
    page.get_by_text("Possible twins").click()
    expect_as_text("p.twin")
    page.get_by_role("button", name="Merge").click()
    expect_as_text("p.success")
    assert MARKUP not in leaders(store)
