// The document $id with its prose. Formats 1 and 2 kept the text, but no paragraphs.
MATCH (document:Crossfoot {id: $id})
WITH document, COLLECT {
  MATCH (document)-[:HAS_PARAGRAPH]->(it:Crossfoot) RETURN properties(it) ORDER BY it.position
} AS paragraphs
OPTIONAL MATCH (document)-[:HAS_TEXT]->(text:Crossfoot)
WHERE paragraphs = []
RETURN properties(document) AS document, paragraphs, text.text AS text, COLLECT {
  MATCH (document)-[:HAS_REFERENCE]->(it:Crossfoot) RETURN properties(it) ORDER BY it.position
} AS references
