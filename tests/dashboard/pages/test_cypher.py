from browsing import choose, downloaded, wait_for_run
from playwright.sync_api import expect

from crossfoot.cypher.catalogue import named_queries

PARTS = "MATCH path = (:Cell {value: $total})-[:ADDS]->(part) RETURN part.text AS part, path"


def run(page, cypher, parameters=""):
    page.get_by_label("Query", exact=True).fill(cypher)
    page.get_by_label("Parameters").fill(parameters)
    page.get_by_role("button", name="Run").click()


def test_the_console_answers_as_a_table_and_a_graph_at_one_address(page):
    page.goto("/cypher?view=console")
    run(page, PARTS + " ORDER BY part", '{"total": 19734}')
    parts = ["4,382", "6,205", "9,147"]
    expect(page.locator(".answer td:first-child")).to_have_text(parts)
    rows = downloaded(page, page.get_by_role("button", name="Download as CSV"))
    assert [row["part"] for row in rows] == parts
    page.get_by_text("Graph", exact=True).click()
    expect(page.locator("g.edge text")).to_have_text(["ADDS"] * 3)
    page.reload()
    page.locator("g.node", has_text="6,205").click()
    page.get_by_role("link", name="Open it").click()
    expect(page.locator("td.chosen")).to_have_text("6,205")


def test_the_console_explains_what_it_does_not_run(page, store):
    page.goto("/cypher?view=console")
    for cypher, parameters, words in [
        ("MATCH (it:Finding) DETACH DELETE it", "", "read-only"),
        ("RETURN <b>1", "", "RETURN <b>1"),
        ("RETURN $k", "k=3", "must be a JSON object"),
    ]:
        run(page, cypher, parameters)
        expect(page.locator("p.refusal")).to_contain_text(words)
    assert len(store.query("findings")) == 1


def test_a_named_query_takes_parameters_and_goes_on_in_the_console(page):
    page.goto("/cypher?query=top_methods&k=2")
    expect(page.locator(".st-key-query-text")).to_contain_text("$dataset")
    choose(page, "$dataset", "Orchard")
    methods = page.locator(".answer td:nth-child(2)")
    expect(methods).to_have_text(["WickerNet", "LanternGNN"])
    page.get_by_role("link", name="Edit it in the console").click()
    expect(page.get_by_role("button", name="Run")).to_be_visible()
    page.reload()
    expect(methods).to_have_text(["WickerNet", "LanternGNN"])


def test_every_named_query_can_be_drawn(page):
    page.goto("/cypher?as=graph")
    expect(page.locator("g.node")).to_have_count(5)
    for name, query in named_queries().items():
        page.evaluate(
            "it => { history.pushState({}, '', it); dispatchEvent(new PopStateEvent('popstate')) }",
            f"?query={name}&as=graph",
        )
        expect(page.get_by_text(query.purpose)).to_be_visible()
        wait_for_run(page)
        expect(page.locator("p.warning, [data-testid=stException]")).to_have_count(0)


def test_the_schema_counts_labels_and_leads_to_a_sample(page):
    page.goto("/cypher?view=schema")
    expect(page.locator("g.node", has_text="Dataset").locator("text")).to_have_text(
        ["Dataset", "3"]
    )
    page.get_by_role("link", name="SUSPECTS").click()
    expect(page.get_by_text("3 rows")).to_be_visible()
