// The draft that the document $id comes after.
MATCH (:Crossfoot {id: $id})-[:DRAFT_AFTER]->(previous:Crossfoot)
RETURN previous.id AS id, previous.source AS source, previous.path AS path
