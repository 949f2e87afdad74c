// Joins the decision $number to the node $about of the document $id, which it follows from now
// on, to another path or version.
MATCH (decision:Crossfoot {id: 'decision:' + $number}), (document:Crossfoot {id: $id}),
      (about:Crossfoot {id: $about})
CREATE (decision)-[:ABOUT]->(about)
SET decision.document = $id, decision.source = document.source, decision += $place,
    decision.hashes = [it IN decision.hashes WHERE it <> document.sha256] + document.sha256
WITH decision, about
WHERE about:Finding|Query
SET about.decision = decision.decision, about.note = decision.note
