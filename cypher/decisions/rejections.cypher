// The rejections that apply to the document $id, each with its place there.
MATCH (decision:Decision:Crossfoot {decision: 'rejected'})-[edge:ABOUT]->(about:Crossfoot)
WHERE about.id STARTS WITH $id
RETURN decision {.note, .by, .made} AS said,
       CASE WHEN edge.cell IS NULL THEN properties(decision) ELSE properties(edge) END AS place
ORDER BY decision.number
