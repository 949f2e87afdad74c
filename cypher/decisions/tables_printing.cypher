// The tables of the document $id that have a cell with one of the $texts or $values, in their order.
MATCH (:Crossfoot {id: $id})-[:HAS_TABLE]->(table:Crossfoot)
WHERE EXISTS { (table)-[:HAS_CELL]->(cell) WHERE cell.text IN $texts OR cell.value IN $values }
RETURN table.id AS id
ORDER BY table.position
