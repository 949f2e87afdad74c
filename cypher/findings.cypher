// The figures that don't add up, one row for each cause, in reading order. Of several drafts, only
// the latest counts.
// Columns: source, page, sheet, table, caption, unit, cell, sheet_ref, row, column, formula,
// printed, computed, difference, share, scale, rate, suspects, expected, slip, confidence,
// decision, note, decision_number, position, table_id, document_id, page_label, decided_by,
// decided_at
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(grid)-[:HAS_FINDING]->(finding:Crossfoot)
WHERE NOT EXISTS { (document)<-[:DRAFT_AFTER]-(:Crossfoot) }
OPTIONAL MATCH (decision:Decision:Crossfoot)-[:ABOUT]->(finding)
RETURN document.source AS source, finding.page AS page, finding.sheet AS sheet,
       finding.table AS table, finding.caption AS caption, grid.unit AS unit, finding.cell AS cell,
       finding.sheet_ref AS sheet_ref, finding.row AS row, finding.column AS column,
       finding.formula AS formula, finding.printed AS printed, finding.computed AS computed,
       finding.difference AS difference, finding.share AS share, finding.scale AS scale,
       finding.rate AS rate, finding.suspects AS suspects, finding.expected AS expected,
       finding.slip AS slip, finding.confidence AS confidence, decision.decision AS decision,
       decision.note AS note, decision.number AS decision_number,
       finding.position AS position, grid.id AS table_id, document.id AS document_id,
       nullIf(nullIf(document.page_labels[finding.page - 1], ''), toString(finding.page)) AS page_label,
       decision.by AS decided_by, decision.made AS decided_at
ORDER BY source, document.id, grid.position, finding.position
