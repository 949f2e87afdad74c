// A decision on the table $table. Its id is under no document's, so it outlives every one.
MATCH (document:Crossfoot)-[:HAS_TABLE]->(:Crossfoot {id: $table})
WITH document, COLLECT { MATCH (it:Decision:Crossfoot) RETURN it.number ORDER BY it.number } AS numbers
CREATE (decision:Crossfoot:Decision)
SET decision = $properties, decision.number = coalesce(last(numbers), 0) + 1,
    decision.id = 'decision:' + (coalesce(last(numbers), 0) + 1),
    decision.document = document.id, decision.hashes = [document.sha256],
    decision.source = document.source
RETURN decision.number AS number
