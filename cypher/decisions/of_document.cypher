// The decisions that may apply to the document $id, and whether each is joined to it: its own, which
// were made on these bytes or at this path, and those of its earlier drafts. The nearest come last.
MATCH (document:Crossfoot {id: $id})
WITH document, COLLECT {
  MATCH path = (document)-[:DRAFT_AFTER*0..]->(draft:Crossfoot)
  RETURN [draft.id, draft.sha256] ORDER BY length(path)
} AS drafts
MATCH (decision:Decision:Crossfoot)
WITH decision, drafts,
     decision.hashes + decision.document + coalesce(decision.copies, []) AS owners
WHERE any(keys IN drafts WHERE any(it IN keys WHERE it IN owners + coalesce(decision.heirs, [])))
  AND none(keys IN drafts WHERE any(it IN keys WHERE it IN coalesce(decision.ended, [])))
WITH decision, coalesce(head(
  [at IN range(0, size(drafts) - 1) WHERE any(it IN drafts[at] WHERE it IN owners)]
), size(drafts)) AS distance
RETURN decision.number AS number, decision.decision AS decision, decision.texts AS texts,
       coalesce(decision.values, []) AS values, decision.scale AS scale,
       decision.fingerprints AS fingerprints, coalesce(decision.loose, []) AS loose, distance,
       EXISTS { (decision)-[:ABOUT]->(it) WHERE it.id STARTS WITH $id } AS attached
ORDER BY distance DESC, number
