"""`crossfoot draw`."""

import pytest
from pdf_writer import WIDTH, draw_table, write_pdf
from PIL import Image

STEPS = [["1.", "120"], ["2.", "340"], ["3.", "560"]]


def table_and_list(canvas):
    draw_table(canvas)
    draw_table(canvas, STEPS, y=400)


@pytest.fixture
def report(tmp_path):
    return write_pdf(tmp_path / "report.pdf", lambda canvas: None, table_and_list)


def strongest_channel(image, x, y):
    """Of the pixel at a point from the page's bottom left: 0 for red, 1 green and 2 blue."""
    scale = image.width / WIDTH
    pixel = image.getpixel((x * scale, image.height - y * scale))
    return pixel.index(max(pixel)) if len(set(pixel)) > 1 else None


def test_tables_and_what_was_left_out_are_drawn_and_listed(crossfoot, report, tmp_path):
    result = crossfoot("draw", report, "--page", 2, "--output", tmp_path / "page.png")
    assert result.stdout == "Table 1: 5 rows, 3 columns, 1 header row\nLeft out 1: a list\n"
    with Image.open(tmp_path / "page.png") as image:
        number, label, blank = (295, 684), (80, 684), (150, 684)
        assert [strongest_channel(image, *it) for it in (number, label, blank)] == [1, 2, None]
        assert strongest_channel(image, 150, 408.2) == 0


def test_a_sideways_page_is_drawn_upright(crossfoot, tmp_path):
    def sideways(canvas):
        canvas.rotate(90)
        draw_table(canvas, y=-100)

    report = write_pdf(tmp_path / "report.pdf", sideways)
    assert crossfoot("draw", report, "-o", tmp_path / "page.png").stdout.startswith("Table 1: 5")
    with Image.open(tmp_path / "page.png") as image:
        assert image.width > image.height


def test_a_page_without_tables_says_so(crossfoot, report, tmp_path):
    result = crossfoot("draw", report, "--output", tmp_path / "page.png")
    assert (result.exit_code, result.stdout) == (0, "Nothing on the page looks like a table.\n")


@pytest.mark.parametrize(
    ("file", "page", "output", "complaint"),
    [
        ("report.pdf", 3, "page.png", "its last is 2"),
        ("report.pdf", 2, "report.pdf", "a PNG file"),
        ("report.pdf", 2, "link.png", "is the input"),
        ("report.pdf", 2, "none/page.png", "can't be written"),
        ("sales.csv", 1, "page.png", "is no PDF"),
        ("none.pdf", 1, "page.png", "none.pdf"),
    ],
)
def test_a_refusal_changes_no_file(crossfoot, report, file, page, output, complaint):
    folder = report.parent
    (folder / "link.png").hardlink_to(report)
    (folder / "sales.csv").write_text("Region,2024\nNorth,5\n")
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    result = crossfoot("draw", folder / file, "--page", page, "--output", folder / output)
    assert (result.exit_code, complaint in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before
