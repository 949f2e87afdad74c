// Parts the decisions from the findings and queries of the document $id.
MATCH (:Decision&Crossfoot)-[edge:ABOUT]->(about:Crossfoot&(Finding|Query))
WHERE about.id STARTS WITH $id
DELETE edge
REMOVE about.decision, about.note, about.decided_by, about.decided_at
