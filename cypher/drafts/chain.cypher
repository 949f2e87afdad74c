// The drafts of the report that the document $id is one of, earliest first.
MATCH (:Crossfoot {id: $id})-[:DRAFT_AFTER*0..]->(first:Crossfoot)
WHERE NOT EXISTS { (first)-[:DRAFT_AFTER]->(:Crossfoot) }
MATCH path = (first)<-[:DRAFT_AFTER*0..]-(draft:Crossfoot)
RETURN draft.id AS id, draft.source AS source, draft.sha256 AS sha256
ORDER BY length(path)
