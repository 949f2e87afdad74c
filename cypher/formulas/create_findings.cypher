// Findings, each with its suspects ranked from 1, the likeliest.
UNWIND $rows AS row
MATCH (table:Crossfoot {id: row.table})
CREATE (table)-[:HAS_FINDING]->(finding:Crossfoot:Finding)
SET finding = row.properties
WITH finding, row
UNWIND range(1, size(row.suspects)) AS rank
MATCH (cell:Crossfoot {id: row.suspects[rank - 1]})
CREATE (finding)-[:SUSPECTS {rank: rank}]->(cell)
