// Puts drafts after each other.
UNWIND $rows AS row
MATCH (old:Crossfoot {id: row.old}), (new:Crossfoot {id: row.new})
CREATE (new)-[:DRAFT_AFTER]->(old)
