// The decisions that were made on the document $id, in this version or another, and whether each
// is joined to it. They are known by the hash of the bytes, or by the document's id.
MATCH (document:Crossfoot {id: $id})
MATCH (decision:Decision:Crossfoot)
WHERE document.sha256 IN decision.hashes OR decision.document = $id
RETURN decision.number AS number, decision.decision AS decision, decision.texts AS texts,
       decision.fingerprints AS fingerprints,
       EXISTS { (decision)-[:ABOUT]->(it) WHERE it.id STARTS WITH $id } AS attached
ORDER BY number
