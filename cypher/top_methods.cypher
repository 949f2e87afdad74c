// The best methods on a dataset, each with its best score and the papers that agree on it. Where
// the metric's direction is unknown, every method is listed and none has a rank.
// $dataset: the dataset's name
// $metric: the metric's name
// $k = 10: how many methods
// $departures = []: the departures from the usual setting that scores must have, as ["dev"]
// $sizes = []: the sizes that scores must state, as ["training=80%"]
// $without = []: sizes that scores must not state
// Columns: rank, method, score, setting, source, page, papers, printed, table_id, cell
MATCH (dataset:Crossfoot)
WHERE dataset.id = $dataset OR dataset.name = $dataset
WITH dataset
WHERE dataset:Dataset
MATCH (dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric), (score)-[:OF_METHOD]->(method)
WHERE $metric IN [metric.id, metric.name] AND score.departures = $departures
  AND all(size IN $sizes WHERE size IN score.sizes)
  AND none(size IN $without WHERE size IN score.sizes)
WITH method, score, metric.higher_is_better IS NOT NULL AS ranked,
     CASE metric.higher_is_better WHEN false THEN -1 ELSE 1 END AS sign
WITH method, ranked, sign, max(sign * score.common_value) AS merit, collect(score) AS scores
ORDER BY merit DESC, method.name, scores[0].id
WITH ranked, sign, collect({method: method, merit: merit, scores: scores}) AS board
// Only the methods that are shown are followed to their cells and papers.
WITH ranked, sign, CASE WHEN ranked THEN board[..$k] ELSE board END AS board
UNWIND board AS entry
WITH sign, entry.method AS method, entry.merit AS merit, entry.scores AS scores,
     CASE WHEN ranked THEN 1 + size([it IN board WHERE it.merit > entry.merit]) END AS rank
CALL (scores, sign) {
  UNWIND scores AS score
  MATCH (score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)<-[:HAS_TABLE]-(document)
  WITH score {
    .value, .printed, .setting, step: score.common_step, source: document.source,
    paper: document.id, page: coalesce(cell.page, grid.page), table_id: grid.id, cell: cell.ref,
    merit: sign * score.common_value, own: EXISTS { (score)-[:OF_METHOD {own: true}]->() }
  } AS report
  // A score that others have copied is credited to the paper that proposes the method.
  ORDER BY report.merit DESC, report.own DESC, report.source, report.page, report.table_id,
           report.cell
  WITH collect(report) AS reports
  WITH reports[0] AS best, reports
  UNWIND [it IN reports WHERE abs(it.merit - best.merit) <=
          0.500001 * CASE WHEN it.step > best.step THEN it.step ELSE best.step END] AS agreeing
  RETURN best, count(DISTINCT agreeing.paper) AS papers
}
RETURN rank, method.name AS method, best.value AS score, best.setting AS setting,
       best.source AS source, best.page AS page, papers, best.printed AS printed,
       best.table_id AS table_id, best.cell AS cell
ORDER BY merit DESC, method, source
