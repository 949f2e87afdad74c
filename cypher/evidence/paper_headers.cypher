// What the headers of papers' tables read.
MATCH (:Crossfoot:Document {is_paper: true})-[:HAS_TABLE]->()-[:HAS_CELL]->(header:Crossfoot)
WHERE header:Header OR header.role IS NOT NULL
RETURN DISTINCT header.text AS text
