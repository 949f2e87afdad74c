// The stored documents, with how much of each was read and checked. `draft` counts the drafts of
// a report from 1, `latest` says whether none comes after, and `latest_id` is the id of the last.
// Columns: source, title, pages, unread_pages, tables, formulas, findings, numbers,
// numbers_checked, scores, warnings, path, id, queries, rounding, rounding_stated, modified, draft,
// latest, latest_id
MATCH (document:Crossfoot:Document)
WITH document, last(COLLECT {
  MATCH path = (document)<-[:DRAFT_AFTER*0..]-(later:Crossfoot) RETURN later.id ORDER BY length(path)
}) AS latest_id
RETURN document.source AS source, document.title AS title, document.page_count AS pages,
       document.unread_pages AS unread_pages, document.table_count AS tables,
       document.formula_count AS formulas, document.finding_count AS findings,
       document.number_count AS numbers, document.checked_count AS numbers_checked,
       document.score_count AS scores, document.warnings AS warnings, document.path AS path,
       document.id AS id, coalesce(document.query_count, 0) AS queries,
       document.rounding AS rounding, coalesce(document.rounding_stated, false) AS rounding_stated,
       left(document.modified, 19) + '+00:00' AS modified,
       1 + COUNT { (document)-[:DRAFT_AFTER*]->(:Crossfoot) } AS draft,
       latest_id = document.id AS latest, latest_id
ORDER BY source, path, id
