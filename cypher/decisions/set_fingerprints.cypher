// The fingerprints by which decisions find their formulas.
UNWIND $rows AS row
MATCH (decision:Crossfoot {id: 'decision:' + row.number})
SET decision.fingerprints = row.prints
