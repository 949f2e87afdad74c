// The cells of the table $id, a row for each.
MATCH (:Crossfoot {id: $id})-[:HAS_CELL]->(cell:Crossfoot)
RETURN properties(cell) AS cell
