from format_files import cell_at, ods, refusal_of, table_of, texts

STYLES = """
<number:number-style style:name="plus"><number:number number:decimal-places="1"
  number:min-integer-digits="1" number:grouping="true"/></number:number-style>
<number:number-style style:name="minus"><number:text>(</number:text><number:number
  number:decimal-places="1" number:min-integer-digits="1" number:grouping="true"/>
  <number:text>)</number:text>
  <style:map style:condition="value()&gt;=0" style:apply-style-name="plus"/></number:number-style>
<style:style style:family="table-cell" style:name="amount" style:data-style-name="minus"/>
<style:style style:family="table-cell" style:name="total" style:parent-style-name="amount">
  <style:text-properties fo:font-weight="bold"/></style:style>
"""


def row(label, cell, attributes=""):
    return (
        f"<table:table-row {attributes}><table:table-cell><text:p>{label}</text:p>"
        f"<office:annotation><text:p>A comment</text:p></office:annotation></table:table-cell>"
        f'{cell}<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    )


def amount(value, shown):
    return (
        f'<table:table-cell office:value-type="float" office:value="{value}">'
        f"<text:p>{shown}</text:p></table:table-cell>"
    )


def test_a_german_sheet_with_repeats_a_hidden_row_and_an_uncomputed_total(tmp_path):
    content = (
        '<table:table-column/><table:table-column table:default-cell-style-name="amount"/>'
        + row(
            '<text:s text:c="3"/>Miete', amount(1204, "1.204,0"), 'table:number-rows-repeated="2"'
        )
        + row("Rabatt", amount(-8.25, "(8,3)"), 'table:visibility="collapse"')
        + row(
            "Summe",
            '<table:table-cell table:style-name="total" table:formula="of:=SUM([.B1:.B2];[.B3])"/>',
        )
        + '<table:table-row table:number-rows-repeated="1048000"><table:table-cell '
        'table:style-name="total" table:number-columns-repeated="16384"/></table:table-row>'
    )
    table = table_of(ods(tmp_path / "a.ods", content, STYLES))
    assert texts(table) == [*[["Miete", "1,204.0"]] * 2, ["Rabatt", "(8.3)"], ["Summe", "2,399.8"]]
    assert (cell_at(table, "A1").indent, cell_at(table, "B3").hidden) == (1, True)
    assert cell_at(table, "B4").bold


def test_an_encrypted_sheet_is_refused(tmp_path):
    manifest = {"META-INF/manifest.xml": "<manifest><entry><encryption-data/></entry></manifest>"}
    assert "password" in refusal_of(ods(tmp_path / "a.ods", "", **manifest)).cause


def test_the_copy_of_a_linked_sheet_is_left_out(tmp_path):
    rows = row("Rent", amount(5, "5")) + row("Fuel", amount(7, "7"))
    linked = "</table:table><table:table table:name=\"'file:///prior.ods'#Sheet1\">"
    assert table_of(ods(tmp_path / "a.ods", rows + linked + rows)).sheet == "Sales"
