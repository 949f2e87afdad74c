// Tables, under their document.
UNWIND $rows AS row
MATCH (document:Crossfoot {id: row.document})
CREATE (document)-[:HAS_TABLE]->(table:Crossfoot:Table)
SET table = row.properties
