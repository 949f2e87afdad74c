from browsing import visit
from sample_files import MISPRINTED_SALES, SALES, write

# What reaches past the screen's edge, unless it lies in a box of its own that scrolls or clips.
STICKING_OUT = """() => {
    const main = document.querySelector(".stMain"), edge = main.getBoundingClientRect().right + 1;
    const held = it =>
        it !== main && (getComputedStyle(it).overflowX !== "visible" || held(it.parentElement));
    const out = [...main.querySelectorAll("*")].filter(
        it => it.getBoundingClientRect().right > edge && !held(it.parentElement));
    if (main.scrollWidth > main.clientWidth) out.push(main);
    return out.map(it => `${it.className}: ${it.textContent.slice(0, 40)}`);
}"""


def test_no_view_is_wider_than_a_phone(page, store, tmp_path):
    name = "Consolidated_financial_statements_for_the_year_2024_final_draft.csv"
    store.ingest(write(tmp_path / "first.csv", SALES))
    store.ingest(write(tmp_path / name, MISPRINTED_SALES))
    ids = store.documents().set_index("source")["id"]
    views = [
        *(f"/?document={ids[name]}", "/", f"/tables?table={ids['annual-report.pdf']}/0&cell=C11"),
        *("/findings", "/leaderboards", "/leaderboards?view=questions", "/leaderboards?view=audit"),
        *("/conflicts", "/concepts", "/cypher", "/cypher?view=console"),
        f"/compare?old={ids['first.csv']}&new={ids[name]}",
    ]
    page.set_viewport_size({"width": 390, "height": 2000})
    page.goto("/tables")
    found = {}
    for view in views:
        visit(page, view)
        found[view] = page.evaluate(STICKING_OUT)
    assert found == {it: [] for it in views}
