// The cells of a table's body, each joined to its headers, which exist by now.
UNWIND $rows AS row
MATCH (table:Crossfoot {id: row.table})
CREATE (table)-[:HAS_CELL]->(cell:Crossfoot:Cell)
SET cell = row.properties
FOREACH (id IN row.row_headers |
  MERGE (header:Crossfoot {id: id})
  CREATE (cell)-[:ROW_HEADER]->(header))
FOREACH (id IN row.column_headers |
  MERGE (header:Crossfoot {id: id})
  CREATE (cell)-[:COLUMN_HEADER]->(header))
