// For each document that has decisions: its rejected formulas, and how many no longer apply.
MATCH (decision:Decision:Crossfoot), (document:Document:Crossfoot)
WHERE document.sha256 IN decision.hashes OR decision.document = document.id
WITH document, decision,
     EXISTS { (decision)-[:ABOUT]->(it) WHERE it.id STARTS WITH document.id } AS applies
RETURN document.id AS id, document.source AS source,
       count(CASE WHEN applies AND decision.decision = 'rejected' THEN 1 END) AS rejected,
       count(CASE WHEN NOT applies THEN 1 END) AS lapsed
ORDER BY source, id
