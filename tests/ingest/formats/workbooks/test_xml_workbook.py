from format_files import cell_at, table_of, texts, written

WORKBOOK = """<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
  xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Styles><Style ss:ID="a"><Font ss:Bold="1"/><NumberFormat ss:Format="Standard"/></Style></Styles>
<Worksheet ss:Name="Costs"><Table>
<Row><Cell ss:Index="2" ss:MergeAcross="1"><Data ss:Type="String">Amount</Data></Cell></Row>
<Row ss:Index="4" ss:Hidden="1"><Cell><Data ss:Type="String">Rent</Data></Cell>
  <Cell ss:StyleID="a"><Data ss:Type="Number">1204</Data></Cell><Cell ss:Formula="=RC[-1]"/></Row>
</Table></Worksheet></Workbook>"""


def test_an_xml_workbook_named_xls(tmp_path):
    table = table_of(written(tmp_path / "export.xls", WORKBOOK))
    assert texts(table) == [["", "Amount", ""], ["Rent", "1,204.00", ""]]
    rent = cell_at(table, "B2")
    assert (table.sheet, rent.sheet_ref, rent.bold, rent.hidden) == ("Costs", "B4", True, True)
    assert (cell_at(table, "B1").colspan, cell_at(table, "C2").missing) == (2, True)
