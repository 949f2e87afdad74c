// Queries, each with the cell that it questions.
UNWIND $rows AS row
MATCH (table:Crossfoot {id: row.table}), (cell:Crossfoot {id: row.cell})
CREATE (table)-[:HAS_QUERY]->(query:Crossfoot:Query)-[:QUESTIONS]->(cell)
SET query = row.properties
