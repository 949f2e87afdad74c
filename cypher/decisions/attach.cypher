// Joins the decision $number to the node $about of the document $id. It follows the document from
// now on, as its $own or as an heir, and stays with every other that it applies to.
MATCH (decision:Crossfoot {id: 'decision:' + $number}), (document:Crossfoot {id: $id}),
      (about:Crossfoot {id: $about})
CREATE (decision)-[edge:ABOUT]->(about)
SET edge = $place, decision.scale = coalesce(decision.scale, $scale),
    decision.loose = coalesce(decision.loose, [])
      + [it IN $loose WHERE NOT it IN coalesce(decision.loose, [])],
    decision.values = coalesce(decision.values, [])
      + [it IN $values WHERE NOT it IN coalesce(decision.values, [])]
WITH decision, document, about
CALL (decision, document) {
  WITH decision, document
  WHERE NOT $own
  WITH decision, coalesce(decision.heirs, []) AS heirs, [$id, document.sha256] AS keys
  SET decision.heirs = heirs + [it IN keys WHERE NOT it IN heirs]
}
CALL (decision, document) {
  WITH decision, document
  WHERE $own
  // The path that a file has left may be another report's next.
  WITH decision, document, [
    it IN [decision.document] + coalesce(decision.copies, [])
    WHERE EXISTS { (:Crossfoot {id: it}) }
  ] AS stored
  WITH decision, document, stored + [it IN [$id] WHERE NOT it IN stored] AS owners
  SET decision.document = head(owners), decision.copies = tail(owners),
      decision.hashes = decision.hashes + [it IN [document.sha256] WHERE NOT it IN decision.hashes]
  WITH decision, document
  WHERE decision.document = $id
  SET decision.source = document.source, decision += $place
}
WITH decision, about
WHERE about:Finding|Query
SET about.decision = decision.decision, about.note = decision.note,
    about.decided_by = decision.by, about.decided_at = decision.made
