// Marks the documents as read without what format 3 adds. Their warnings name no cells, so each
// lowers the confidence in its whole table to $confidence.
MATCH (document:Crossfoot:Document)
SET document.read_for_format = 2
WITH document
MATCH (document)-[:HAS_TABLE]->(table:Crossfoot)
WHERE table.warnings <> []
MATCH (table)-[:HAS_CELL]->(cell:Crossfoot)
SET cell.confidence = $confidence
