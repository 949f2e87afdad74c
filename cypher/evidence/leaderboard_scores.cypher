// Every score that `top_methods` ranks for the same parameters, with the concepts given by id.
MATCH (:Crossfoot {id: $dataset})<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (method)<-[mention:OF_METHOD]-(score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)
      <-[:HAS_TABLE]-(document)
WHERE metric.id = $metric AND score.departures = $departures
  AND all(size IN $sizes WHERE size IN score.sizes)
  AND none(size IN $without WHERE size IN score.sizes)
RETURN method.name AS method, score.value AS score, score.setting AS setting,
       document.source AS source, coalesce(cell.page, grid.page) AS page,
       score.printed AS printed, score.common_value AS common_value, grid.id AS table_id,
       cell.ref AS cell, method.id AS method_id
ORDER BY CASE metric.higher_is_better WHEN false THEN -1 ELSE 1 END * common_value DESC,
         mention.own DESC, source, page, table_id, cell
