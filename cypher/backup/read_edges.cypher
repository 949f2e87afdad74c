// Every edge between two nodes of ours.
MATCH (start:Crossfoot)-[edge]->(end:Crossfoot)
WHERE NOT 'schema' IN [start.id, end.id]
RETURN start.id AS start, type(edge) AS type, end.id AS end, properties(edge) AS properties
