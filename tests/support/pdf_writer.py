"""Small PDFs for the reader's tests. Positions are reportlab's: points from the bottom left."""

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 600, 800

SALES = [
    ["Region", "2024", "2023"],
    ["North", "1,204", "1,100"],
    ["South", "310", "290"],
    ["West", "86", "10"],
    ["Total", "1,600", "1,400"],
]


def write_pdf(path, *pages, **options):
    """Each page is a function that draws on a canvas."""
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


def write_raw_pdf(path, stream, font="/Subtype/Type1/BaseFont/Helvetica", page=""):
    """One page from its content stream, in which the font is /F, for what reportlab can't write."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {WIDTH} {HEIGHT}]/Contents 4 0 R"
        f"/Resources<</Font<</F 5 0 R>>>>{page}>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        f"<</Type/Font{font}>>",
    ]
    text, index = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    text += f"{index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    path.write_bytes(text.encode("latin-1"))
    return path


def draw_table(canvas, rows=SALES, y=700, x=72, rights=(230, 310, 390)):
    for number, (label, *figures) in enumerate(rows):
        canvas.drawString(x, y - 15 * number, label)
        for right, figure in zip(rights, figures, strict=False):
            canvas.drawRightString(x + right, y - 15 * number, figure)


def texts_of(table):
    rows = [[""] * table.column_count for _ in range(table.row_count)]
    for cell in table.cells:
        rows[cell.row][cell.column] = cell.text
    return rows
