// What you decided about findings, queries and formulas. One that no longer applies is kept.
// Columns: number, decision, note, applies, source, page, cell, row, column, formula, printed,
// made, table_id
MATCH (decision:Decision:Crossfoot)
WITH decision, head(COLLECT {
  MATCH (decision)-[:ABOUT]->(:Crossfoot)<-[:HAS_CELL|HAS_FINDING|HAS_QUERY]-(grid:Crossfoot)
  RETURN grid.id ORDER BY grid.id
}) AS table_id
RETURN decision.number AS number, decision.decision AS decision, decision.note AS note,
       table_id IS NOT NULL AS applies, decision.source AS source, decision.page AS page,
       decision.cell AS cell, decision.row AS row, decision.column AS column,
       decision.formula AS formula, decision.printed AS printed, decision.made AS made, table_id
ORDER BY number
