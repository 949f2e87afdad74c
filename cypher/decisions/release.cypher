// Frees the finding or query $about, which has these $fingerprints, for another decision. One that
// was made on a finding may by now be about several queries, and stays for the others.
MATCH (decision:Decision:Crossfoot)-[edge:ABOUT]->(:Crossfoot {id: $about})
DELETE edge
SET decision.fingerprints = [it IN decision.fingerprints WHERE NOT it IN $fingerprints]
WITH decision
WHERE NOT EXISTS { (decision)-[:ABOUT]->(:Crossfoot) }
DETACH DELETE decision
