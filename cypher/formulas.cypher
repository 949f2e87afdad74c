// The formulas of a document, each with its operands.
// $source: the document's name, path or id
// Columns: table, page, cell, row, printed, type, operands, status, confidence, factor
MATCH (document:Crossfoot)
WHERE document.source = $source OR document.path = $source OR document.id = $source
WITH document
WHERE document:Document
MATCH (document)-[:HAS_TABLE]->(grid:Crossfoot)-[:HAS_CELL]->(result)
      -[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
        |MULTIPLIES|WEIGHS|WEIGHTED_BY]->(operand:Crossfoot)
WITH grid, result, edge, operand
ORDER BY edge.position
WITH grid, result, edge.formula AS number, head(collect(edge)) AS formula,
     collect(type(edge) + ' ' + operand.ref) AS operands
RETURN grid.name AS table, coalesce(result.page, grid.page) AS page, result.ref AS cell,
       last(COLLECT {
         MATCH (result)-[:ROW_HEADER]->(header) RETURN header.text ORDER BY header.column
       }) AS row,
       result.text AS printed, formula.type AS type, operands, formula.status AS status,
       round(formula.confidence, 3) AS confidence, toFloat(formula.factor) AS factor
ORDER BY grid.position, grid.id, number
