// Deletes the decision $number, and gives the tables that it applied to.
MATCH (decision:Crossfoot {id: 'decision:' + $number})
WITH decision, decision.decision AS kind, COLLECT {
  MATCH (decision)-[:ABOUT]->(:Crossfoot)<-[:HAS_CELL|HAS_FINDING|HAS_QUERY]-(table:Crossfoot)
  RETURN DISTINCT table.id
} AS tables
FOREACH (finding IN [(decision)-[:ABOUT]->(it:Crossfoot&(Finding|Query)) | it] |
  REMOVE finding.decision, finding.note, finding.decided_by, finding.decided_at)
DETACH DELETE decision
RETURN kind AS decision, tables
