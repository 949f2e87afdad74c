// The tables whose name or id is $name.
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(table:Crossfoot)
WHERE table.name = $name OR table.id = $name
RETURN table.id AS id, document.path AS path
ORDER BY path, id
