// The first cells down the left edge of each table that has no caption, in the document $id.
MATCH (:Crossfoot {id: $id})-[:HAS_TABLE]->(grid:Crossfoot)
WHERE grid.caption IS NULL
UNWIND range(1, 8) AS number
WITH grid, number, grid.id + '/A' + toString(number) AS cell_id
MATCH (cell:Crossfoot {id: cell_id})
RETURN grid.id AS table_id, number - 1 AS row, cell.text AS text
ORDER BY row
