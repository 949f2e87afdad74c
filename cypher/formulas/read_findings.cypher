// The findings and queries of the document $id, or of all if it is null, in reading order.
MATCH (document:Crossfoot:Document)
WHERE $id IS NULL OR document.id = $id
MATCH (document)-[:HAS_TABLE]->(grid)-[:HAS_FINDING|HAS_QUERY]->(finding:Crossfoot)
OPTIONAL MATCH (decision:Decision:Crossfoot)-[:ABOUT]->(finding)
RETURN finding {
  .*, source: document.source, unit: grid.unit, table_id: grid.id, document_id: document.id,
  decision: decision.decision, note: decision.note, decision_number: decision.number,
  decided_by: decision.by, decided_at: decision.made,
  page_label: nullIf(nullIf(document.page_labels[finding.page - 1], ''), toString(finding.page))
} AS stored, COLLECT {
  MATCH (finding)-[suspicion:SUSPECTS]->(cell:Crossfoot) RETURN cell.ref ORDER BY suspicion.rank
} AS suspects
ORDER BY document.source, document.id, grid.position, finding.position
