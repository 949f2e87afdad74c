// The tables of a document.
// $source: the document's name, path or id
// Columns: table, page, sheet, caption, cells, formulas, findings, table_id, queries, page_label
MATCH (document:Crossfoot)
WHERE document.source = $source OR document.path = $source OR document.id = $source
WITH document
WHERE document:Document
MATCH (document)-[:HAS_TABLE]->(grid:Crossfoot)
RETURN grid.name AS table, grid.page AS page, grid.sheet AS sheet, grid.caption AS caption,
       COUNT { (grid)-[:HAS_CELL]->() } AS cells,
       COUNT {
         (grid)-[:HAS_CELL]->()
         -[:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
           |MULTIPLIES|WEIGHS|WEIGHTED_BY {position: 0}]->()
       } AS formulas,
       COUNT { (grid)-[:HAS_FINDING]->() } AS findings, grid.id AS table_id,
       COUNT { (grid)-[:HAS_QUERY]->() } AS queries,
       nullIf(nullIf(document.page_labels[grid.page - 1], ''), toString(grid.page)) AS page_label
ORDER BY document.path, document.id, grid.position
