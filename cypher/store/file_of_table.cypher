// The file that the table $id was read from.
MATCH (document:Crossfoot)-[:HAS_TABLE]->(:Crossfoot {id: $id})
RETURN document.source AS source, document.path AS path, document.sha256 AS sha256
