// Adds to the counts of the document $id what one of its tables gained or lost.
MATCH (document:Crossfoot {id: $id})
SET document.formula_count = document.formula_count + $formulas,
    document.finding_count = document.finding_count + $findings,
    document.query_count = document.query_count + $queries,
    document.checked_count = document.checked_count + $numbers_checked
