import pytest
from format_files import SALES, cell_at, document_of, html_table, refusal_of, texts, written

TABLE = html_table(SALES)


@pytest.fixture
def page(tmp_path):
    return lambda markup, name="page.html": document_of(written(tmp_path / name, markup))


def test_a_filing_s_spacers_signs_and_brackets(page):
    (table,) = page("""<table>
      <tr><td width=1%><td><td><td><td><td><td><td>
      <tr><td>Region<td colspan=3>2024<td>&nbsp;<td colspan=2>2023<td>
      <tr><td>North<td>$<td><ix:nonFraction>1,204</ix:nonFraction><td><td><td>$<td>(1,100<td>)
      <tr><td colspan=8 style="border-bottom:1px solid">&#8203;
      <tr><td>Share<td colspan=2>31<td>%<td><td><td>(9<td>)%
    </table>""").tables
    assert texts(table) == [SALES[0], ["North", "$1,204", "$(1,100)"], ["Share", "31%", "(9)%"]]
    assert [cell.rule_above for cell in table.cells if cell.column == 1] == [False, False, True]


def test_spans_and_a_foot_written_first(page):
    (table,) = page("""<table>
      <thead><tr><th rowspan=9>Region<th colspan=2>Year<tr><th>2024<th>2023</thead>
      <tfoot><tr><td>Total<td>1,514<td>1,005</tfoot>
      <tbody><tr><td>North<td>1,204<td>1,100<tr><td>South<td>310<td>(95)</table>""").tables
    assert texts(table) == [["Region", "Year", ""], ["", "2024", "2023"], *SALES[1:]]
    assert (cell_at(table, "A1").rowspan, cell_at(table, "B1").colspan) == (2, 2)


@pytest.mark.parametrize(
    "hidden",
    [
        '<span style="display: none">9</span>',
        '<span style="VISIBILITY:hidden">9</span>',
        '<span style="font-size:0">9</span>',
        '<span style="position:absolute;left:-9999px">9</span>',
        '<span class="key" style="display:inline">9</span>',
        "<span hidden>9</span><script>9</script><!-- 9 --><del>9</del>",
        '</td><td style="display:none">9',
    ],
)
def test_hidden_text_is_left_out(page, hidden):
    css = "<style>td .key{display:none!important} @media print{td{display:none}} a::x(({}</style>"
    assert texts(page(css + TABLE.replace("310", f"310{hidden}")).tables[0]) == SALES


def test_hidden_rows_are_counted(page):
    document = page(TABLE.replace("</table>", "<tr hidden><td>Old<td>1<td>2</table>"))
    assert texts(document.tables[0]) == SALES
    assert "hides were not read: 1" in document.warnings[0]


def test_a_page_cut_short_is_warned_of(page):
    assert not page(TABLE).warnings
    assert "cut short" in page(TABLE[:-30]).warnings[0]


def test_weight_and_indent_from_css(page):
    (table,) = page("""<style>#net td{font-weight:700} tr td{font-weight:normal}
      .in{padding:0 0 0 1em}</style><table>
      <tr><td><p style="margin-left:20pt;text-indent:-20pt">Costs<td>9
      <tr><td class=in>Rent<td>4<tr><td class=in>&nbsp;&nbsp;&nbsp;<i>Leeds</i><td>3
      <tr id=net><td>Net<td>5</table>""").tables
    labels = [(cell.indent, cell.bold, cell.italic) for cell in table.cells if cell.column == 0]
    assert labels == [(0, False, False), (1, False, False), (2, False, True), (0, True, False)]


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>1</sup>",
        "<sup><a>[1]</a></sup>",
        '<font style="vertical-align:super">(1)</font>',
        '<span style="position:relative;top:-3pt">1</span>',
    ],
)
def test_a_raised_mark_is_no_digit(page, mark):
    (table,) = page(TABLE.replace("310", f"310{mark}")).tables
    assert cell_at(table, "B3").number.value == 310


@pytest.mark.parametrize(
    "markup", ["<math><msup><mn>310</mn><mn>2</mn></msup></math>", "310<sub>200</sub>"]
)
def test_a_script_is_no_digit(page, markup):
    assert cell_at(page(TABLE.replace("310", markup)).tables[0], "B3").number.value == 310


def test_layout_tables_and_lists_are_text(page):
    document = page(
        f"<title>Report</title><table><tr><td>Menu<td><h2>Sales</h2>(in millions){TABLE}"
        "<table><tr><td>(1)<td>Restated.</table><tr><td>About<td>Contact</table>"
    )
    (table,) = document.tables
    assert (texts(table), table.caption, table.unit) == (SALES, "Sales", "(in millions)")
    assert document.title == "Report"
    assert "(1) Restated." in document.text.splitlines()


def test_a_table_that_only_breaks_a_cell_s_lines_is_its_text(page):
    inner = html_table([["Sales"], ["region"]])
    assert texts(page(TABLE.replace("Region", inner)).tables[0])[0][0] == "Sales region"


def test_a_table_nested_in_a_table_of_figures_follows_it(page):
    outer, inner = page(TABLE.replace("North", f"North{TABLE}")).tables
    assert texts(outer) == texts(inner) == SALES


def test_rows_typed_as_lines_of_one_row(page):
    stacked = ["<br>".join(column) for column in zip(*SALES[1:3], strict=True)]
    assert texts(page(html_table([SALES[0], stacked, SALES[3]])).tables[0]) == SALES


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Table 1: A</p>{0}<p>Table 2: B</p>{0}",
        "{0}<p>Table 1: A</p>{0}<p>Table 2: B</p>",
        "<figure>{0}<figcaption>Table 1: A</figcaption></figure><h2>X</h2>{1}",
    ],
)
def test_each_caption_goes_with_its_own_table(page, markup):
    captioned = TABLE.replace("<table>", "<table><caption>Table 2: B</caption>")
    tables = page(markup.format(TABLE, captioned)).tables
    assert [table.caption for table in tables] == ["Table 1: A", "Table 2: B"]


@pytest.mark.parametrize(
    "markup",
    [
        "<font size=2>" * 3000 + TABLE,
        '<?xml version="1.0"?><html><head><title/></head><body><div style="display:none"/>' + TABLE,
        "<ix:header><table><tr><td>1<td>2<tr><td>3<td>4</table></ix:header>" + TABLE,
        TABLE.replace("<table", "<div role=table")
        .replace("<tr", "<div role=row")
        .replace("<td", "<div role=cell")
        .replace("</td", "</div")
        .replace("</tr", "</div"),
    ],
    ids=["unclosed tags", "xhtml", "xbrl header", "aria"],
)
def test_odd_markup(page, markup):
    assert [texts(table) for table in page(markup).tables] == [SALES]


@pytest.mark.parametrize(
    ("label", "encoding", "text"), [("iso-8859-1", "cp1252", "€ – x"), ("shift_jis", "cp932", "北")]
)
def test_a_declared_encoding(page, label, encoding, text):
    markup = f'<meta charset="{label}">' + TABLE.replace("North", text)
    assert texts(page(markup.encode(encoding)).tables[0])[1][0] == text


def test_a_page_saved_as_one_file(page):
    archive = (
        "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n"
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        + TABLE.replace("North", "No=\nrth")
        + "\n--b--\n"
    )
    assert texts(page(archive, "page.mht").tables[0]) == SALES


def test_a_page_that_only_a_script_fills_is_empty(tmp_path):
    path = written(tmp_path / "app.html", "<html><div id=root></div><script>go()</script></html>")
    assert "empty" in refusal_of(path).cause


def test_a_figure_in_a_form_field_is_read(page):
    fields = "<input value=310><input type=hidden value=9>"
    assert texts(page(TABLE.replace("310", fields)).tables[0]) == SALES
