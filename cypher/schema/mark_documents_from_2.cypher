// Marks the documents as read without what format 3 adds. Their warnings name no cells, so each
// lowers the confidence in its whole table to $confidence, for up to $most cells.
MATCH (document:Crossfoot:Document)
SET document.read_for_format = 2
WITH document
MATCH (document)-[:HAS_TABLE]->(table:Crossfoot)
WHERE table.warnings <> []
CALL (table) {
  MATCH (table)-[:HAS_CELL]->(cell:Crossfoot)
  WHERE cell.confidence IS NULL
  RETURN cell LIMIT $most
}
WITH cell LIMIT $most
SET cell.confidence = $confidence
RETURN count(*) AS count
