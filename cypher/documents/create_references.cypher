// References of the document $id.
MATCH (document:Crossfoot {id: $id})
UNWIND $rows AS row
CREATE (document)-[:HAS_REFERENCE]->(reference:Crossfoot:Reference)
SET reference = row
