"""Writes the example documents. Every name and figure in them is invented.

    python examples/make_documents.py

The annual report has one misprint, and the second paper misquotes one score of the first.
"""

from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, Side
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

Rows = list[list[str]]

STYLES = getSampleStyleSheet()
NOTICE = "This document is invented, as an example for crossfoot. Nothing in it is real."

INCOME = [
    ["", "2025", "2024", "2023"],
    ["Revenue:", "", "", ""],
    ["  Bicycles", "48,216", "43,907", "39,482"],
    ["  Parts and accessories", "12,874", "11,352", "10,769"],
    ["  Repairs", "5,631", "5,118", "4,437"],
    ["Total revenue", "66,721", "60,377", "54,688"],
    ["Cost of sales", "39,458", "36,214", "33,175"],
    ["Gross profit", "27,263", "24,163", "21,513"],
    ["Operating expenses:", "", "", ""],
    ["  Selling and marketing", "9,147", "8,623", "7,906"],
    ["  Research and development", "4,382", "3,591", "3,348"],  # 3,951 is what adds up
    ["  Administration", "6,205", "5,874", "5,512"],
    ["Total operating expenses", "19,734", "18,448", "16,766"],
    ["Operating profit", "7,529", "5,715", "4,747"],
    ["Income tax", "1,807", "1,372", "1,139"],
    ["Net profit", "5,722", "4,343", "3,608"],
]
REGIONS = [
    ["", "2025", "Share of total", "2024", "Growth"],
    ["North", "28,934", "43.4%", "26,871", "7.7%"],
    ["South", "17,462", "26.2%", "16,209", "7.7%"],
    ["Islands", "8,118", "12.2%", "8,463", "(4.1)%"],
    ["Export", "12,207", "18.3%", "8,834", "38.2%"],
    ["Total", "66,721", "100.0%", "60,377", "10.5%"],
]
BUDGET = {
    "Salaries": [41_250, 41_250, 43_180, 43_180],
    "Rent": [9_600, 9_600, 9_840, 9_840],
    "Tools and materials": [7_315, 12_468, 10_927, 6_142],
    "Travel": [1_873, 3_254, 2_719, 1_486],
}
BASELINES = [["Majority", "41.2", "35.8", "50.3"], ["LinkVote", "68.4", "61.9", "74.6"]]
CITED = "A. Alder. PathRipple: Spreading Labels along Footpaths. Invented Letters, 2023."
PAPERS = {
    "alder-2023-pathripple.pdf": (
        "PathRipple: Spreading Labels along Footpaths",
        [*BASELINES, ["PathRipple", "79.3", "70.6", "81.2"]],
    ),
    "birch-2024-wickernet.pdf": (
        "WickerNet: Attention for Small Graphs",
        [
            *BASELINES,
            ["PathRipple [1]", "79.3", "67.6", "81.2"],
            ["WickerNet", "82.7", "72.4", "80.9"],
        ],
    ),
    "cedar-2025-lanterngnn.pdf": (
        "LanternGNN: Lighting Distant Neighbours",
        [
            BASELINES[1],
            ["WickerNet", "82.7", "72.4", "80.9"],
            ["LanternGNN", "84.1", "71.8", "83.5"],
        ],
    ),
}


def text(words: str, style: str = "BodyText") -> Paragraph:
    return Paragraph(words, STYLES[style])


def statement(rows: Rows, totals: Sequence[int]) -> Table:
    table = Table([[row[0].strip(), *row[1:]] for row in rows], hAlign="LEFT")
    table.setStyle([("ALIGN", (1, 0), (-1, -1), "RIGHT"), ("LEFTPADDING", (1, 0), (-1, -1), 30)])
    for at, row in enumerate(rows):
        if row[0].startswith(" "):
            table.setStyle([("LEFTPADDING", (0, at), (0, at), 18)])
        if at in totals:
            table.setStyle([("LINEABOVE", (1, at), (-1, at), 0.5, "black")])
        if at in totals or at == 0:
            table.setStyle([("FONTNAME", (0, at), (-1, at), "Helvetica-Bold")])
    return table


def write_pdf(path: Path, title: str, story: list[Flowable]) -> None:
    opening = [text(title, "Title"), text(NOTICE, "Italic"), Spacer(0, 12)]
    SimpleDocTemplate(str(path), pagesize=A4, title=title, invariant=True).build(opening + story)


def write_annual_report(path: Path) -> None:
    story = [
        text("Revenue grew in each of our three businesses, and export sales grew fastest."),
        text("Income statement", "Heading2"),
        text("(In thousands of euros)"),
        statement(INCOME, totals=[5, 7, 12, 13, 15]),
        PageBreak(),
        text("Revenue by region", "Heading2"),
        text("(In thousands of euros)"),
        statement(REGIONS, totals=[5]),
    ]
    write_pdf(path, "Tinwhistle Cycles: Annual Report 2025", story)


def write_paper(path: Path, title: str, scores: Rows) -> None:
    method = scores[-1][0]
    table = Table([["Method", "Harbour", "Orchard", "Tramway"], *scores], colWidths=80)
    table.setStyle(
        [("ALIGN", (1, 0), (-1, -1), "CENTER"), ("LINEABOVE", (0, 0), (-1, 1), 1, "black")]
    )
    table.setStyle([("LINEBELOW", (0, -1), (-1, -1), 1, "black")])
    story = [
        text("Abstract", "Heading2"),
        text(
            f"We propose {method}, a method that labels the nodes of a graph from a few examples."
        ),
        text("Experiments", "Heading2"),
        text(
            "We evaluate on three datasets, Harbour, Orchard and Tramway, with their standard "
            f"splits. Table 1 compares {method} with the methods that were published before it."
        ),
        Spacer(0, 12),
        text("Table 1: Classification accuracy (%) on the three datasets."),
        Spacer(0, 6),
        table,
    ]
    if any("[1]" in row[0] for row in scores):
        story += [text("References", "Heading2"), text(f"[1] {CITED}")]
    write_pdf(path, title, story)


def write_workbook(path: Path) -> None:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Budget"
    sheet.append(["Workshop budget 2026 (invented, as an example for crossfoot)"])
    sheet.append([])
    sheet.append(["", "Q1", "Q2", "Q3", "Q4", "Total", "Average"])
    totals = [sum(quarter) for quarter in zip(*BUDGET.values(), strict=True)]
    for label, quarters in (BUDGET | {"Total costs": totals}).items():
        sheet.append([label, *quarters, sum(quarters), sum(quarters) / len(quarters)])
    for row in sheet.iter_rows(min_row=3, min_col=2):
        for cell in row:
            cell.number_format = "#,##0"
            cell.alignment = Alignment(horizontal="right")
    for cell in (sheet["A1"], *sheet[3], *sheet[sheet.max_row]):
        cell.font = Font(bold=True)
    for cell in sheet[sheet.max_row]:
        cell.border = Border(top=Side("thin"))
    sheet.column_dimensions["A"].width = 22
    workbook.save(path)


def write_all(folder: Path) -> None:
    write_annual_report(folder / "annual-report.pdf")
    write_workbook(folder / "budget.xlsx")
    for name, (title, scores) in PAPERS.items():
        write_paper(folder / name, title, scores)


if __name__ == "__main__":
    write_all(Path(__file__).with_name("documents"))
