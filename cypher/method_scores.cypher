// A method's scores in every paper.
// $method: the method's name
// Columns: dataset, metric, score, setting, source, page, cell, printed, table_id
MATCH (method:Crossfoot)
WHERE method.key = $method OR method.name = $method
WITH method
WHERE method:Method
MATCH (method)<-[:OF_METHOD]-(result)-[:READ_FROM]->(origin)
      <-[:HAS_CELL]-(grid)<-[:HAS_TABLE]-(document)
OPTIONAL MATCH (result)-[:ON_DATASET]->(on)
OPTIONAL MATCH (result)-[:IN_METRIC]->(measure)
RETURN on.name AS dataset, measure.name AS metric, result.value AS score,
       result.setting AS setting, document.source AS source,
       coalesce(origin.page, grid.page) AS page, origin.ref AS cell,
       result.printed AS printed, grid.id AS table_id
ORDER BY dataset, metric, source, result.id
