// Parts the decisions from the nodes whose ids start with $prefix.
MATCH (:Decision:Crossfoot)-[edge:ABOUT]->(about:Crossfoot)
WHERE about.id STARTS WITH $prefix
DELETE edge
