"""What holds for the whole dashboard. The `page` fixture also fails on any outside request."""

import psutil
from browsing import visit
from playwright.sync_api import expect
from sample_files import interchange_line, write

MARKUP = "<img src=x.png> ![a](y.png) **b** :red[c] :smile: -> $d$ www.example.org a@example.org"
MARKUP += " http://example.org"


def test_it_listens_on_loopback_alone(demo):
    sockets = demo.process.net_connections("inet")
    assert {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_links_are_followed_without_a_reload_and_back_returns(page):
    page.goto("/findings?materiality=5")
    page.wait_for_selector("body[data-listening]", state="attached")
    page.evaluate("window.firstLoad = true")
    page.locator(".cause a").first.click()
    expect(page.locator(".drawn .chosen")).to_have_text("3,591")
    page.locator(".drawn").get_by_text("66,721").click()
    expect(page.locator(".formula-bar")).to_contain_text("Total revenue")
    page.go_back()
    expect(page.get_by_label("Materiality")).to_have_value("5")
    assert page.evaluate("window.firstLoad")


def test_a_bookmark_of_something_that_is_gone_says_so(page, store):
    table = f"{store.documents()['id'][0]}/0"
    bookmarks = {
        "/?document=gone": "document",
        "/findings?document=gone": "document",
        "/tables?document=gone": "document",
        "/tables?table=gone/0": "table",
        f"/tables?table={table}&cell=Z99&view=table": "cell",
        "/compare?new=gone": "new draft",
        "/leaderboards?score=gone": "score",
        "/leaderboards?view=audit&paper=gone": "paper",
        "/conflicts?paper=gone": "paper",
        "/conflicts?dataset=Harbour&a=gone&b=gone": "two scores",
        "/concepts?concept=gone": "concept",
        "/cypher?query=tables&source=gone": "document",
        "/cypher?as=graph&node=gone": "node",
    }
    page.goto("/cypher")
    for bookmark, what in bookmarks.items():
        visit(page, bookmark)
        expect(page.locator("p.warning").first).to_contain_text(f"The {what} in this address")


def test_a_documents_text_stays_text(page, store, tmp_path):
    rows = [
        ["", "North", "South", "West", "Total"],
        [MARKUP, "12,345", "23,417", "31,208", "66,970"],
        ["Other", "54,321", "41,936", "27,554", "123,811"],
        ["More", "18,207", "35,642", "44,019", "97,868"],
        ["Total", "84,873", "100,995", "102,781", "288,649"],
    ]
    rows[0][1], rows[1][1] = MARKUP, "12,845"
    store.ingest(write(tmp_path / "a.jsonl", interchange_line(MARKUP, rows, MARKUP)))

    def assert_plain():
        assert page.locator("img[src$='x.png'], img[src$='y.png'], a[href*=example]").count() == 0

    page.goto("/")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert_plain()
    page.get_by_role("button", name="See the findings").click()
    label = page.locator("summary", has_text="Also broken")
    expect(label).to_be_visible()
    assert MARKUP in label.inner_text().replace("\N{WORD JOINER}", "")
    assert_plain()
    page.locator(".cause a").first.click()
    expect(page.locator("p.caption")).to_have_text(MARKUP)
    expect(page.locator(".drawn").get_by_text(MARKUP)).to_have_count(2)
    expect(page.locator("g.node", has_text="<img src=x.png>")).to_have_count(2)
    assert_plain()
