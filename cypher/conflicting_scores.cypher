// Pairs of scores from two papers, for one method, dataset and metric, that differ by more than
// the coarser one's rounding under compatible settings. The largest relative difference is first.
// $all = false: also the pairs that a setting explains, and those from two tables of one paper
// Columns: method, dataset, metric, conditions, difference, kind, a, b
MATCH (method:Method:Crossfoot)
CALL (method) {
  MATCH (method)<-[:OF_METHOD]-(score)-[:ON_DATASET]->(dataset), (score)-[:IN_METRIC]->(metric)
  WHERE $all OR NOT score.variant
  // Scores that say the same are compared once, as a claim, however many papers repeat them.
  WITH dataset, metric, score {
    .departures, .sizes, .training, .variant, value: score.common_value, step: score.common_step
  } AS claim, collect(score) AS scores
  WITH dataset, metric, CASE WHEN NOT $all THEN claim.departures END AS departures,
       collect(claim {.*, scores: scores}) AS claims
  UNWIND range(0, size(claims) - 2) AS first
  UNWIND claims[first + 1..] AS y
  WITH dataset, metric, claims[first] AS x, y
  WITH *, abs(x.value - y.value) AS gap,
       x.departures = y.departures AND none(one IN x.sizes WHERE any(other IN y.sizes WHERE
         one <> other AND split(one, '=')[0] = split(other, '=')[0])) AS compatible
  WHERE ($all OR compatible) AND all(it IN [x, y] WHERE gap > 0.500001 * it.step)
    // The scale of an unlisted metric isn't known, but 0.612 and 61.2 are no disagreement.
    AND none(pair IN [[x, y], [y, x]] WHERE 0.1 < pair[0].value < 1
             AND any(step IN [100 * pair[0].step, pair[1].step]
                     WHERE abs(100 * pair[0].value - pair[1].value) <= 0.500001 * step))
  UNWIND x.scores AS one
  UNWIND y.scores AS other
  RETURN dataset, metric, gap, compatible, one, other
}
CALL (one, other) {
  UNWIND [one, other] AS score
  MATCH (score)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)<-[:HAS_TABLE]-(document)
  WITH * ORDER BY document.source, score.id
  RETURN collect(document) AS papers, collect(score) AS scores, collect({
    source: document.source, page: coalesce(cell.page, grid.page), score: score.value,
    printed: cell.text, setting: score.setting, table_id: grid.id, cell: cell.ref
  }) AS sides
}
WITH *, CASE
  WHEN NOT compatible THEN 'setting'
  WHEN papers[0] = papers[1] THEN 'same paper'
  WHEN one.variant OR other.variant THEN 'setting'
  WHEN (one.training IS NULL) = (other.training IS NULL) THEN 'conflict'
  // An unstated training share is at most one of those that the other paper tried: the nearest.
  WHEN EXISTS {
    UNWIND [0, 1] AS side
    WITH scores[side] AS unstated, scores[1 - side] AS stated, papers[1 - side] AS paper
    WHERE unstated.training IS NULL
    MATCH (paper)-[:HAS_TABLE]->()-[:HAS_CELL]->()<-[:READ_FROM]-(tried)
    WITH tried, unstated, stated
    WHERE tried.departures = stated.departures AND tried.training <> stated.training
      AND abs(tried.common_value - unstated.common_value) < gap
      AND [(tried)-[:OF_METHOD]->(it) | it] + [(tried)-[:ON_DATASET]->(it) | it]
          + [(tried)-[:IN_METRIC]->(it) | it] = [method, dataset, metric]
    RETURN tried
  } THEN 'setting'
  ELSE 'conflict'
END AS kind
WHERE sides[0].table_id <> sides[1].table_id AND ($all OR kind = 'conflict')
WITH method, dataset, metric, gap, kind, sides[0] AS a, sides[1] AS b,
     gap / (abs(one.common_value) + abs(other.common_value)) AS relative_gap,
     COLLECT {
       UNWIND one.departures + other.departures + one.sizes + other.sizes AS it
       RETURN DISTINCT it ORDER BY it
     } AS conditions
RETURN method.name AS method, dataset.name AS dataset, metric.name AS metric, conditions,
       round(gap, 9) AS difference, kind, a, b
ORDER BY kind, relative_gap DESC, method, dataset, metric, a.table_id, a.cell, b.table_id, b.cell
