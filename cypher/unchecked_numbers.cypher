// The numbers of a document that nothing guards. The `cause` is `queried`, `unconfirmed` (its
// formula is in doubt or couldn't be worked out) or `no formula`.
// $source: the document's name, path or id
// Columns: table, page, page_label, sheet, cell, sheet_ref, row, printed, cause, table_id
MATCH (document:Crossfoot)
WHERE document.source = $source OR document.path = $source OR document.id = $source
WITH document
WHERE document:Document
MATCH (document)-[:HAS_TABLE]->(grid:Crossfoot)-[:HAS_CELL]->(figure)
WHERE figure.exact IS NOT NULL AND figure.nil IS NULL
WITH document, grid, figure, coalesce(figure.page, grid.page) AS page, COLLECT {
  MATCH (figure)-[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
    |MULTIPLIES|WEIGHS|WEIGHTED_BY]-()
  WHERE edge.formula IS NOT NULL
  RETURN {own: startNode(edge) = figure, judged: edge.status IN ['holds', 'broken']}
} AS uses, EXISTS { (figure)<-[:QUESTIONS]-(:Crossfoot) } AS queried
// A result counts by its own formulas, not by those that it is a part of.
WITH *, [it IN uses WHERE it.own] AS own
WHERE queried OR none(it IN CASE own WHEN [] THEN uses ELSE own END WHERE it.judged)
RETURN grid.name AS table, page,
       nullIf(nullIf(document.page_labels[page - 1], ''), toString(page)) AS page_label,
       grid.sheet AS sheet, figure.ref AS cell, figure.sheet_ref AS sheet_ref,
       last(COLLECT {
         MATCH (figure)-[:ROW_HEADER]->(header) RETURN header.text ORDER BY header.column
       }) AS row,
       figure.text AS printed,
       CASE WHEN queried THEN 'queried' WHEN uses = [] THEN 'no formula' ELSE 'unconfirmed' END
         AS cause,
       grid.id AS table_id
ORDER BY document.path, document.id, grid.position, figure.row, figure.column
