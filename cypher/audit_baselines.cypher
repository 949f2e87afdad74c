// The baselines of a paper whose scores differ from other papers' figures under a compatible
// setting. `understated` is true where this paper makes the baseline look worse than they do.
// $source: the paper's name, path or id
// Columns: method, dataset, metric, setting, score, page, other_score, other_source, other_page,
// understated, printed, table_id, cell, other_printed, other_table_id, other_cell
MATCH (paper:Crossfoot)
WHERE paper.source = $source OR paper.path = $source OR paper.id = $source
WITH paper
WHERE paper:Document
MATCH (paper)-[:HAS_TABLE]->(grid)-[:HAS_CELL]->(cell)<-[:READ_FROM]-(ours)
      -[mention:OF_METHOD]->(baseline:Crossfoot),
      (on)<-[:ON_DATASET]-(ours)-[:IN_METRIC]->(measure)
WHERE NOT mention.own
MATCH (baseline)<-[:OF_METHOD]-(theirs)-[:READ_FROM]->(other_cell)<-[:HAS_CELL]-(other_grid)
      <-[:HAS_TABLE]-(other)
WHERE other <> paper AND (on)<-[:ON_DATASET]-(theirs)-[:IN_METRIC]->(measure)
  AND NOT (ours.variant OR theirs.variant) AND theirs.departures = ours.departures
  AND none(one IN ours.sizes WHERE any(two IN theirs.sizes WHERE
      one <> two AND split(one, '=')[0] = split(two, '=')[0]))
  AND all(step IN [ours.common_step, theirs.common_step]
          WHERE abs(ours.common_value - theirs.common_value) > 0.500001 * step)
RETURN DISTINCT baseline.name AS method, on.name AS dataset, measure.name AS metric,
       ours.setting AS setting, ours.value AS score, coalesce(cell.page, grid.page) AS page,
       theirs.value AS other_score, other.source AS other_source,
       coalesce(other_cell.page, other_grid.page) AS other_page,
       (ours.common_value < theirs.common_value) = measure.higher_is_better AS understated,
       ours.printed AS printed, grid.id AS table_id, cell.ref AS cell,
       theirs.printed AS other_printed, other_grid.id AS other_table_id,
       other_cell.ref AS other_cell
ORDER BY dataset, metric, method, setting, other_source, other_score, score, table_id, cell,
         other_table_id, other_cell
