from pdf_writer import SALES, draw_table, write_pdf
from playwright.sync_api import expect
from sample_files import write


def test_two_drafts_stand_side_by_side_with_their_changes_marked(page, store, tmp_path):
    rows = [*SALES[:3], ["<b>Online</b>", "45", "7"], SALES[3], ["Total", "1,645", "1,470"]]
    old = write(tmp_path / "old.csv", "\n".join(",".join(f'"{it}"' for it in row) for row in SALES))
    store.ingest(
        [old, write_pdf(tmp_path / "new.pdf", lambda it: draw_table(it, rows))], learn=False
    )
    store.link_drafts("old.csv", "new.pdf")
    page.goto("/compare")
    expect(page.get_by_text("2 changed, 2 added, 0 removed")).to_be_visible()
    expect(page.locator(".listing")).to_contain_text("<b>Online</b>, 2024")
    expect(page.locator(".compared .drawn td.changed")).to_have_text(["1,600", "1,400"])
    expect(page.locator(".compared .paper :is(.changed, .added)")).to_have_count(4)
    page.get_by_text("Findings (").click()
    expect(page.locator(".listing")).to_contain_text("Printed 1,470")
