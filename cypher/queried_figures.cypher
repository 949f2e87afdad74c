// The figures that should have been checked, but neither hold nor are findings: the queries that
// `check` lists. The likeliest errors come first, and `formula` is the nearest attempt. Of several
// drafts, only the latest counts.
// Columns: source, page, page_label, sheet, table, cell, sheet_ref, row, column, reason,
// probability, formula, printed, computed, difference, decision, note, table_id, decided_by,
// decided_at
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(grid)-[:HAS_QUERY]->(query:Crossfoot)
WHERE NOT EXISTS { (document)<-[:DRAFT_AFTER]-(:Crossfoot) }
RETURN document.source AS source, query.page AS page,
       nullIf(nullIf(document.page_labels[query.page - 1], ''), toString(query.page)) AS page_label,
       query.sheet AS sheet, query.table AS table, query.cell AS cell, query.sheet_ref AS sheet_ref,
       query.row AS row, query.column AS column, query.reason AS reason,
       query.probability AS probability, query.formula AS formula, query.printed AS printed,
       query.computed AS computed, query.difference AS difference, query.decision AS decision,
       query.note AS note, grid.id AS table_id, query.decided_by AS decided_by,
       query.decided_at AS decided_at
ORDER BY probability DESC, source, document.id, grid.position, query.position
