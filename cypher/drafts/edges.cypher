// Each draft with the one that it comes after.
MATCH (new:Crossfoot:Document)-[:DRAFT_AFTER]->(old:Crossfoot:Document)
RETURN old.id AS old, new.id AS new
