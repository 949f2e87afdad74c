// The tables of the document $id that have a cell with one of the $texts, in their order.
MATCH (:Crossfoot {id: $id})-[:HAS_TABLE]->(table:Crossfoot)
WHERE EXISTS { (table)-[:HAS_CELL]->(cell) WHERE cell.text IN $texts }
RETURN table.id AS id
ORDER BY table.position
