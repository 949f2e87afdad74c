// Paragraphs of the document $id.
MATCH (document:Crossfoot {id: $id})
UNWIND $rows AS row
CREATE (document)-[:HAS_PARAGRAPH]->(paragraph:Crossfoot:Paragraph)
SET paragraph = row
