// Tables with their cells, under the document $id. An edge names its two cells by their places in
// the table's list, which is several times faster than finding them by their ids.
MATCH (document:Crossfoot {id: $id})
UNWIND $rows AS row
CREATE (document)-[:HAS_TABLE]->(table:Crossfoot:Table)
SET table = row.properties
WITH table, row
CALL (table, row) {
  UNWIND row.cells AS properties
  CREATE (table)-[:HAS_CELL]->(cell:Crossfoot:Cell)
  SET cell = properties
  RETURN collect(cell) AS cells
}
FOREACH (header IN [place IN row.headers | cells[place]] | SET header:Header)
FOREACH (pair IN row.row_headers |
  FOREACH (cell IN [cells[pair[0]]] | FOREACH (header IN [cells[pair[1]]] |
    CREATE (cell)-[:ROW_HEADER]->(header))))
FOREACH (pair IN row.column_headers |
  FOREACH (cell IN [cells[pair[0]]] | FOREACH (header IN [cells[pair[1]]] |
    CREATE (cell)-[:COLUMN_HEADER]->(header))))
FOREACH (pair IN row.hierarchy |
  FOREACH (parent IN [cells[pair[0]]] | FOREACH (child IN [cells[pair[1]]] |
    CREATE (parent)-[:PARENT_OF]->(child))))
