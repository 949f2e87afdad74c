from crossfoot.core.findings import StoredFinding, Suspect
from crossfoot.core.locations import CellLocation
from crossfoot.cypher.catalogue import named_queries

CELL = CellLocation("a.pdf", "a.pdf#1", "B4")
FINDING = StoredFinding(
    *(CELL, "1,541", "Total = North + South", (Suspect(CELL, "1,541 (Total; B4)"),), "1,514", 0.9),
    computed=1514,
    document_id="document:1",
    table_id="document:1/0",
    position=0,
)


def test_the_id_is_the_one_that_earlier_releases_gave():
    assert FINDING.id == "rflp6hf5"


def test_the_row_has_the_id_and_the_columns_of_the_named_query():
    assert list(FINDING.as_row()) == ["finding", *named_queries()["findings"].columns]
