// The document $id and its running text.
MATCH (document:Crossfoot {id: $id})
OPTIONAL MATCH (document)-[:HAS_TEXT]->(text:Crossfoot)
RETURN properties(document) AS document, text.text AS text
