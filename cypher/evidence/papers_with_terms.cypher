// The papers whose results depend on one of the $terms, or may do, as they have no list of theirs.
MATCH (document:Crossfoot:Document)
WHERE document.is_paper AND NOT EXISTS { (document)<-[:DRAFT_AFTER]-(:Crossfoot) }
OPTIONAL MATCH (document)-[:HAS_TERMS]->(terms)
WITH document, terms.hashes AS hashes
WHERE hashes IS NULL OR any(term IN hashes WHERE term IN $terms)
RETURN document.id AS id
