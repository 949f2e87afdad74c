// Pairs of scores from two papers, for one method, dataset and metric, that differ by more than
// the coarser one's rounding under compatible settings. The largest relative difference is first.
// $all = false: also the pairs that a setting explains, and those from two tables of one paper
// Columns: method, dataset, metric, conditions, difference, kind, a, b
MATCH (method:Crossfoot:Method)<-[:OF_METHOD]-(score)-[:ON_DATASET]->(dataset),
      (metric)<-[:IN_METRIC]-(score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)
      <-[:HAS_TABLE]-(document)
WITH method, dataset, metric, score {
  .departures, .sizes, .training, .variant, value: score.common_value, step: score.common_step,
  paper: document.id, side: {
    source: document.source, page: coalesce(cell.page, grid.page), score: score.value,
    printed: cell.text, setting: score.setting, table_id: grid.id, cell: cell.ref
  }
} AS report
ORDER BY document.source, score.id
WITH method, dataset, metric, collect(report) AS reports
UNWIND range(0, size(reports) - 2) AS first
UNWIND reports[first + 1..] AS b
WITH method, dataset, metric, reports, reports[first] AS a, b
WITH *, abs(a.value - b.value) AS gap, [[a, b], [b, a]] AS both_ways
WHERE a.side.table_id <> b.side.table_id
  AND all(it IN [a, b] WHERE gap > 0.500001 * it.step)
  // The scale of an unlisted metric isn't known, but 0.612 and 61.2 are no disagreement.
  AND none(pair IN both_ways WHERE 0.1 < pair[0].value < 1
           AND any(step IN [100 * pair[0].step, pair[1].step]
                   WHERE abs(100 * pair[0].value - pair[1].value) <= 0.500001 * step))
WITH *, CASE
  WHEN a.departures <> b.departures THEN 'setting'
  WHEN any(one IN a.sizes WHERE any(other IN b.sizes WHERE
       one <> other AND split(one, '=')[0] = split(other, '=')[0])) THEN 'setting'
  WHEN a.paper = b.paper THEN 'same paper'
  WHEN a.variant OR b.variant THEN 'setting'
  // An unstated training share is at most one of those that the other paper tried: the nearest.
  WHEN any(pair IN both_ways WHERE pair[0].training IS NULL AND any(it IN reports WHERE
       it.paper = pair[1].paper AND it.departures = a.departures
       AND it.training <> pair[1].training AND abs(it.value - pair[0].value) < gap)) THEN 'setting'
  ELSE 'conflict'
END AS kind
WHERE $all OR kind = 'conflict'
WITH method, dataset, metric, gap, kind, a.side AS a, b.side AS b,
     gap / (abs(a.value) + abs(b.value)) AS relative_gap,
     COLLECT {
       UNWIND a.departures + b.departures + a.sizes + b.sizes AS it RETURN DISTINCT it ORDER BY it
     } AS conditions
RETURN method.name AS method, dataset.name AS dataset, metric.name AS metric, conditions,
       round(gap, 9) AS difference, kind, a, b
ORDER BY kind, relative_gap DESC, method, dataset, metric, a.table_id, a.cell, b.table_id, b.cell
