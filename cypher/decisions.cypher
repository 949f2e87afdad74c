// What you decided about findings, queries and formulas, each at its place in the latest draft that
// it applies to. One that no longer applies is kept. `also_said` has the decisions that it took the
// place of, or that came too late.
// Columns: number, decision, note, applies, source, page, cell, row, column, formula, printed,
// made, table_id, by, also_said, document_ids
MATCH (decision:Decision:Crossfoot)
WITH decision, COLLECT {
  MATCH (decision)-[edge:ABOUT]->(:Crossfoot)<-[:HAS_CELL|HAS_FINDING|HAS_QUERY]-(grid:Crossfoot)
        <-[:HAS_TABLE]-(document:Crossfoot)
  WITH edge, grid, document, COUNT { (document)-[:DRAFT_AFTER*]->() } AS earlier
  RETURN edge {.*, source: document.source, table_id: grid.id, document: document.id}
  ORDER BY earlier DESC, grid.id
} AS places
WITH decision, places,
     CASE WHEN places[0].cell IS NULL THEN properties(decision) ELSE places[0] END AS place
RETURN decision.number AS number, decision.decision AS decision, decision.note AS note,
       places <> [] AS applies, place.source AS source, place.page AS page, place.cell AS cell,
       place.row AS row, place.column AS column, place.formula AS formula,
       place.printed AS printed, decision.made AS made, places[0].table_id AS table_id,
       decision.by AS by, coalesce(decision.also_said, []) AS also_said,
       COLLECT { UNWIND places AS it RETURN DISTINCT it.document } AS document_ids
ORDER BY number
