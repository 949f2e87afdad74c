// Pairs of scores from two papers, for one method, dataset and metric, that differ by more than
// the coarser one's rounding under compatible settings. The largest relative difference is first.
// $all = false: also the pairs that a setting explains, and those from two tables of one paper
// Columns: method, dataset, metric, conditions, difference, kind, a, b
MATCH (method:Method:Crossfoot)
CALL (method) {
  MATCH (method)<-[:OF_METHOD]-(score)-[:ON_DATASET]->(dataset), (score)-[:IN_METRIC]->(metric)
  // Scores that say the same are compared once, as a claim, however many papers repeat them.
  WITH dataset, metric, score {
    .departures, .sizes, .training, .variant, value: score.common_value, step: score.common_step
  } AS claim, collect(score) AS scores
  WITH dataset, metric, CASE WHEN NOT $all THEN claim.departures END AS departures,
       collect([claim, scores]) AS claimed
  WHERE size(claimed) > 1
  UNWIND claimed AS it
  UNWIND it[1] AS score
  MATCH (score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)<-[:HAS_TABLE]-(document)
  WITH dataset, metric, departures, it[0] AS claim, collect(document.id) AS papers, collect({
    paper: document.id, order: [document.source, score.id], side: {
      source: document.source, page: coalesce(cell.page, grid.page), score: score.value,
      printed: cell.text, setting: score.setting, table_id: grid.id, cell: cell.ref
    }
  }) AS reports
  WITH dataset, metric, departures, collect(claim {.*, papers: papers, reports: reports}) AS claims
  RETURN dataset, metric, claims
}
UNWIND range(0, size(claims) - 2) AS first
UNWIND claims[first + 1..] AS y
WITH method, dataset, metric, claims, claims[first] AS x, y
WITH *, abs(x.value - y.value) AS gap, x.variant OR y.variant AS is_variant,
     x.departures = y.departures AND none(one IN x.sizes WHERE any(other IN y.sizes WHERE
       one <> other AND split(one, '=')[0] = split(other, '=')[0])) AS is_compatible
WHERE ($all OR (is_compatible AND NOT is_variant))
  AND all(it IN [x, y] WHERE gap > 0.500001 * it.step)
  // The scale of an unlisted metric isn't known, but 0.612 and 61.2 are no disagreement.
  AND none(pair IN [[x, y], [y, x]] WHERE 0.1 < pair[0].value < 1
           AND any(step IN [100 * pair[0].step, pair[1].step]
                   WHERE abs(100 * pair[0].value - pair[1].value) <= 0.500001 * step))
WITH *, gap / (abs(x.value) + abs(y.value)) AS relative_gap, COLLECT {
  UNWIND x.departures + y.departures + x.sizes + y.sizes AS it RETURN DISTINCT it ORDER BY it
} AS conditions
UNWIND x.reports AS one
UNWIND y.reports AS other
WITH method, dataset, metric, gap, relative_gap, conditions, one, other, CASE
  WHEN NOT is_compatible THEN 'setting'
  WHEN one.paper = other.paper THEN 'same paper'
  WHEN is_variant THEN 'setting'
  // An unstated training share is at most one of those that the other paper tried: the nearest.
  WHEN any(pair IN [[x, y, other.paper], [y, x, one.paper]] WHERE
       pair[0].training IS NULL AND pair[1].training IS NOT NULL AND any(it IN claims WHERE
         it.departures = x.departures AND it.training <> pair[1].training
         AND abs(it.value - pair[0].value) < gap AND pair[2] IN it.papers)) THEN 'setting'
  ELSE 'conflict'
END AS kind
WHERE one.side.table_id <> other.side.table_id AND ($all OR kind = 'conflict')
WITH *, CASE WHEN one.order < other.order THEN [one.side, other.side]
             ELSE [other.side, one.side] END AS sides
RETURN method.name AS method, dataset.name AS dataset, metric.name AS metric, conditions,
       round(gap, 9) AS difference, kind, sides[0] AS a, sides[1] AS b
ORDER BY kind, relative_gap DESC, method, dataset, metric, a.table_id, a.cell, b.table_id, b.cell
