// For each document that has decisions, as `of_document` finds them: how many apply, how many of
// those are rejections, and how many no longer apply.
MATCH (decision:Decision:Crossfoot)
WITH decision, coalesce(decision.ended, []) AS ended
UNWIND decision.hashes + decision.document + coalesce(decision.copies, [])
       + coalesce(decision.heirs, []) AS key
MATCH (owner:Crossfoot)
WHERE owner.id = key OR owner.sha256 = key
MATCH (owner)<-[:DRAFT_AFTER*0..]-(document:Document)
WITH DISTINCT document, decision, ended
WHERE NOT EXISTS {
  (document)-[:DRAFT_AFTER*0..]->(draft) WHERE draft.id IN ended OR draft.sha256 IN ended
}
WITH document, decision,
     EXISTS { (decision)-[:ABOUT]->(it) WHERE it.id STARTS WITH document.id } AS applies
RETURN document.id AS id, document.source AS source, count(CASE WHEN applies THEN 1 END) AS applying,
       count(CASE WHEN applies AND decision.decision = 'rejected' THEN 1 END) AS rejected,
       count(CASE WHEN NOT applies THEN 1 END) AS lapsed
ORDER BY source, id
