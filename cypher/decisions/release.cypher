// Frees the finding or query $about of the document $id from the decision $number, and says whether
// that is still about others there: one that was made on a finding may by now be about several
// queries. Then it only loses the $fingerprints of this one.
MATCH (decision:Crossfoot {id: 'decision:' + $number})-[edge:ABOUT]->(:Crossfoot {id: $about})
DELETE edge
WITH decision
WHERE EXISTS { (decision)-[:ABOUT]->(it:Crossfoot) WHERE it.id STARTS WITH $id }
SET decision.fingerprints = [it IN decision.fingerprints WHERE NOT it IN $fingerprints],
    decision.loose = [it IN decision.loose WHERE NOT it IN $fingerprints]
RETURN true AS stays
