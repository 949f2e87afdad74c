// The best methods on a dataset, each with its best score and the papers that agree on it. Where
// the metric's direction is unknown, every method is listed and none has a rank.
// $dataset: the dataset's name
// $metric: the metric's name
// $k = 10: how many methods
// $departures = []: the departures from the usual setting that scores must have, as ["dev"]
// $sizes = []: the sizes that scores must state, as ["training=80%"]
// $without = []: sizes that scores must not state
// Columns: rank, method, score, setting, source, page, papers, printed, table_id, cell
MATCH (dataset:Crossfoot:Dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (method)<-[:OF_METHOD]-(score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)
      <-[:HAS_TABLE]-(document)
WHERE $dataset IN [dataset.id, dataset.name] AND $metric IN [metric.id, metric.name]
  AND score.departures = $departures
  AND all(size IN $sizes WHERE size IN score.sizes)
  AND none(size IN $without WHERE size IN score.sizes)
WITH method, metric.higher_is_better IS NOT NULL AS ranked, score {
  .value, .printed, .setting, step: score.common_step, source: document.source,
  paper: document.id, page: coalesce(cell.page, grid.page), table_id: grid.id, cell: cell.ref,
  merit: CASE metric.higher_is_better WHEN false THEN -1 ELSE 1 END * score.common_value
} AS report
ORDER BY report.merit DESC, report.source, report.page, report.table_id, report.cell
WITH method, ranked, collect(report) AS reports
WITH method, ranked, reports[0] AS best, reports
UNWIND [it IN reports WHERE abs(it.merit - best.merit) <=
        0.500001 * CASE WHEN it.step > best.step THEN it.step ELSE best.step END] AS agreeing
WITH method, ranked, best, count(DISTINCT agreeing.paper) AS papers
ORDER BY best.merit DESC, method.name, best.source
WITH ranked, collect(best {.*, method: method.name, papers: papers}) AS board
UNWIND CASE WHEN ranked THEN board[..$k] ELSE board END AS row
RETURN CASE WHEN ranked THEN 1 + size([it IN board WHERE it.merit > row.merit]) END AS rank,
       row.method AS method, row.value AS score, row.setting AS setting, row.source AS source,
       row.page AS page, row.papers AS papers, row.printed AS printed, row.table_id AS table_id,
       row.cell AS cell
ORDER BY row.merit DESC, method, source
