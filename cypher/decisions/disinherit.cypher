// Keeps apart the decisions of one document and of the others that it was a draft with. $one and
// $others hold their ids and hashes. Gives the documents from which a rejection has gone.
MATCH (decision:Decision:Crossfoot)
WITH decision, decision.hashes + decision.document + coalesce(decision.copies, []) AS owners,
     coalesce(decision.heirs, []) AS heirs
WITH decision, CASE
  WHEN any(it IN $one WHERE it IN owners) THEN [it IN $others WHERE it IN heirs]
  WHEN any(it IN $others WHERE it IN owners + heirs) THEN [it IN $one WHERE it IN heirs]
  ELSE []
END AS lost
WHERE lost <> []
SET decision.heirs = [it IN decision.heirs WHERE NOT it IN lost]
WITH decision, lost
WHERE decision.decision = 'rejected'
UNWIND [it IN lost WHERE it IN $one + $others AND it STARTS WITH 'document:'] AS id
RETURN DISTINCT id
