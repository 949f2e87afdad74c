// The cells of header rows and header columns.
UNWIND $rows AS row
MATCH (table:Crossfoot {id: row.table})
CREATE (table)-[:HAS_CELL]->(header:Crossfoot:Cell:Header)
SET header = row.properties
