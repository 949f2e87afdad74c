// The doubts about how tables were read.
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(table:Crossfoot)
UNWIND table.warnings AS warning
RETURN document.source AS source, table.position AS position, table.page AS page, warning,
       document.id AS document_id
ORDER BY source, position
