// How much of a document was found and checked, so that listing documents reads no cell.
MATCH (document:Crossfoot {id: $id})
SET document.table_count = $counts.tables,
    document.formula_count = $counts.formulas,
    document.finding_count = $counts.findings,
    document.score_count = $counts.scores,
    document.number_count = $counts.numbers,
    document.checked_count = $counts.numbers_checked
