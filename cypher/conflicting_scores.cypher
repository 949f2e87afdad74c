// Pairs of scores from two papers, for one method, dataset and metric, that differ by more than
// the coarser one's rounding under compatible settings. The largest relative difference is first.
// $all = false: also the pairs that a setting explains, and those from two tables of one paper
// Columns: method, dataset, metric, difference, kind, a, b
MATCH (method:Crossfoot:Method)<-[:OF_METHOD]-(score)-[:ON_DATASET]->(dataset),
      (metric)<-[:IN_METRIC]-(score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)
      <-[:HAS_TABLE]-(document)
WITH method, dataset, metric, {score: score, paper: document.id, table: grid.id, side: {
  source: document.source, page: coalesce(cell.page, grid.page), score: score.value,
  printed: cell.text, setting: score.setting, table_id: grid.id, cell: cell.ref
}} AS report
ORDER BY document.source, score.id
WITH method, dataset, metric, collect(report) AS reports
UNWIND range(0, size(reports) - 2) AS first
UNWIND reports[first + 1..] AS b
WITH method, dataset, metric, reports[first] AS a, b
WITH *, abs(a.score.common_value - b.score.common_value) AS gap
WHERE a.table <> b.table
  AND all(it IN [a, b] WHERE gap > 0.500001 * it.score.common_step)
WITH *, CASE
  WHEN a.score.departures <> b.score.departures THEN 'setting'
  WHEN any(one IN a.score.sizes WHERE any(other IN b.score.sizes WHERE
       one <> other AND split(one, '=')[0] = split(other, '=')[0])) THEN 'setting'
  WHEN a.paper = b.paper THEN 'same paper'
  ELSE 'conflict'
END AS kind
WHERE $all OR kind = 'conflict'
WITH method, dataset, metric, gap, kind, a.side AS a, b.side AS b,
     gap / (abs(a.score.common_value) + abs(b.score.common_value)) AS relative_gap
RETURN method.name AS method, dataset.name AS dataset, metric.name AS metric,
       round(gap, 9) AS difference, kind, a, b
ORDER BY kind, relative_gap DESC, method, dataset, metric,
         a.table_id, a.cell, b.table_id, b.cell
