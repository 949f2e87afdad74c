// The stored documents, with how much of each was read and checked.
// Columns: source, title, pages, unread_pages, tables, formulas, findings, numbers,
// numbers_checked, scores, warnings, path, id, queries, rounding, rounding_stated
MATCH (document:Crossfoot:Document)
RETURN document.source AS source, document.title AS title, document.page_count AS pages,
       document.unread_pages AS unread_pages, document.table_count AS tables,
       document.formula_count AS formulas, document.finding_count AS findings,
       document.number_count AS numbers, document.checked_count AS numbers_checked,
       document.score_count AS scores, document.warnings AS warnings, document.path AS path,
       document.id AS id, coalesce(document.query_count, 0) AS queries,
       document.rounding AS rounding, coalesce(document.rounding_stated, false) AS rounding_stated
ORDER BY source, path, id
