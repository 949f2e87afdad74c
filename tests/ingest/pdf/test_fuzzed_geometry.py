"""Tables in random layouts are read whole, and pages of random marks give well-formed grids."""

import re
from collections import Counter
from itertools import count

import pytest
from fuzzing import SEEDS, assert_well_formed, fuzzed, statement
from hypothesis import assume, given
from pdf_writer import HEIGHT, WIDTH, texts_of, write_pdf
from reportlab.pdfbase.pdfmetrics import stringWidth

from crossfoot.ingest.pdf.reader import read_pdf
from crossfoot.ingest.reading import completed

STRAYS = ["Total", "Table 1: Sales", "(continued)", "$", "%", ")", "-", ". . . . .", "2024", "(a)"]
STRAYS += ["------", "of which", "A line of running text that goes on and on for quite a while."]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzed") / "file.pdf"


def typesetter(chance, rows):
    """Draws any of the rows from a height, in one random but ordinary layout."""
    font, size = chance.choice(["Helvetica", "Times-Roman", "Courier"]), chance.uniform(6, 9)
    pitch, gap = size * chance.uniform(1.15, 2), size * chance.uniform(1.2, 3)
    columns = zip(*rows, strict=True)
    widths = [max(stringWidth(it, font, size) for it in column) + gap for column in columns]
    edges = [20 + sum(widths[:column]) for column in range(len(widths) + 1)]
    rules, centred = chance.choice(["none", "head", "rows", "grid"]), chance.random() < 0.2

    def draw(canvas, rows, top):
        canvas.setFont(font, size)
        for number, (label, *figures) in enumerate(rows):
            y = top - pitch * (number + 0.5) - 0.3 * size
            canvas.drawString(edges[0] + gap / 2, y, label)
            for left, right, figure in zip(edges[1:], edges[2:], figures, strict=False):
                if centred:
                    canvas.drawCentredString((left + right) / 2, y, figure)
                else:
                    canvas.drawRightString(right - gap / 2, y, figure)
        ruled = {"none": [], "head": [0, 1, len(rows)]}.get(rules, range(len(rows) + 1))
        for y in (top - pitch * number for number in ruled):
            canvas.line(edges[0], y, edges[-1], y)
        for x in edges if rules == "grid" else []:
            canvas.line(x, top, x, top - pitch * len(rows))

    return draw, pitch


@fuzzed(60)
@given(SEEDS)
def test_a_table_in_an_ordinary_layout_is_read_whole(path, seed):
    chance, rows = statement(seed)
    draw, pitch = typesetter(chance, rows)
    cut = chance.choice([len(rows), chance.randint(3, len(rows))])
    pages = [lambda canvas: draw(canvas, rows[:cut], 60 + pitch * cut)]
    if cut < len(rows):
        rest = rows[: chance.randint(0, 1)] + rows[cut:]
        pages.append(lambda canvas: draw(canvas, rest, HEIGHT - 60))
    assert [texts_of(table) for table in read_pdf(write_pdf(path, *pages)).tables] == [rows]


@fuzzed(60)
@given(SEEDS)
def test_a_last_row_after_a_page_break_is_kept_apart_from_the_next_table(path, seed):
    chance, rows = statement(seed)
    rows[-1][0] = chance.choice(["Total", rows[-1][0]])
    other = statement(seed + 1)[1]
    assume(not any(re.fullmatch(r"(19|20)\d\d", it) for it in other[1] + rows[1]))  # as a heading
    if chance.random() < 0.5:
        other = [(row + row[1:] * 4)[: len(rows[0])] for row in other]
        other[0] = ["TextType", *["North", "South", "East", "West", "Abroad"][: len(rows[0]) - 1]]
    draw, pitch = typesetter(chance, rows + other if len(other[0]) == len(rows[0]) else rows)
    draw_other = draw if len(other[0]) == len(rows[0]) else typesetter(chance, other)[0]
    rest, gap = rows[: chance.randint(0, 1)] + rows[-1:], chance.uniform(0.8, 2)
    title = chance.choice(["", "", "Costs by kind", "Table 2: Costs"])

    def second(canvas):
        draw(canvas, rest, HEIGHT - 60)
        top = HEIGHT - 60 - pitch * (len(rest) + gap + bool(title))
        canvas.drawString(25, top + 4, title)
        draw_other(canvas, other, top)

    write_pdf(path, lambda canvas: draw(canvas, rows[:-1], 60 + pitch * len(rows)), second)
    assert [texts_of(table) for table in read_pdf(path).tables] == [rows, other]


@fuzzed(40)
@given(SEEDS)
def test_random_marks_give_well_formed_grids_and_no_figure_twice(path, seed):
    chance, rows = statement(seed)
    figures = (f"{number:,}" for number in count(70_001))

    def somewhere():
        return chance.uniform(-20, WIDTH), chance.choice([chance.uniform(-20, HEIGHT), 700, 100])

    def scrawl(canvas):
        for _ in range(chance.randint(1, 3)):
            own = [
                [chance.choice([text, "", next(figures), next(figures)]) for text in row]
                for row in rows[: chance.randint(1, len(rows))]
            ]
            canvas.saveState()
            canvas.translate(chance.choice([0, 0, 3, 250]), 0)
            if chance.random() < 0.1:
                canvas.transform(0, 1, -1, 0, HEIGHT, 0)
            typesetter(chance, own)[0](canvas, own, chance.choice([740, 700, 620, 200, 120]))
            canvas.restoreState()
        for _ in range(chance.choice([1, 5, 40])):
            (x, y), length = somewhere(), chance.choice([0, 2, 60, 500])
            canvas.setFont("Helvetica", chance.choice([0.5, 5, 8, 8, 8, 30]))
            canvas.drawString(*somewhere(), chance.choice([*STRAYS, next(figures)]))
            canvas.line(x, y, *chance.choice([(x + length, y), (x, y - length)]))

    document = read_pdf(write_pdf(path, *[scrawl] * chance.randint(1, 3)))
    texts = []
    for table in completed(document, blind=False).tables:
        assert_well_formed(table)
        assert all(it.bbox[0] <= it.bbox[2] and it.bbox[1] <= it.bbox[3] for it in table.cells)
        texts += (cell.text for cell in table.cells)
    found = Counter(re.findall(r"(?<![\d,.])70,\d{3}(?![,.]?\d)", " | ".join(texts)))
    assert [figure for figure, times in found.items() if times > 1] == []
