// Whether a paper's best score on each dataset, metric and setting survives the best that other
// papers report with the same departures and no other training share. The verdict is `survives`,
// `tied`, `beaten`, `unrivalled` where no other paper has such a score, or `direction unknown`.
// The best score is that of the paper's own method, where it is known which that is.
// $source: the paper's name, path or id
// Columns: dataset, metric, setting, method, score, page, verdict, rival, rival_score,
// rival_source, rival_page, printed, table_id, cell, rival_printed, rival_table_id, rival_cell
MATCH (paper:Crossfoot)
WHERE paper.source = $source OR paper.path = $source OR paper.id = $source
WITH paper
WHERE paper:Document
MATCH (paper)-[:HAS_TABLE]->(grid)-[:HAS_CELL]->(cell)<-[:READ_FROM]-(result)
      -[mention:OF_METHOD]->(entrant:Crossfoot),
      (on)<-[:ON_DATASET]-(result)-[:IN_METRIC]->(measure)
WITH *, CASE measure.higher_is_better WHEN false THEN -1 ELSE 1 END AS sign
ORDER BY mention.own DESC, sign * result.common_value DESC, result.id
WITH paper, on, measure, sign, result.departures AS departures, result.training AS training,
     head(collect({
       result: result, entrant: entrant, own: mention.own, page: coalesce(cell.page, grid.page),
       table_id: grid.id, cell: cell.ref
     })) AS best
WITH paper, on, measure, sign, collect(best) AS bests
UNWIND [it IN bests WHERE it.own OR none(other IN bests WHERE other.own)] AS best
WITH paper, on, measure, sign, best, best.result AS ours, best.entrant AS entrant
WITH *, head(COLLECT {
  MATCH (on)<-[:ON_DATASET]-(theirs)-[:IN_METRIC]->(measure),
        (challenger)<-[:OF_METHOD]-(theirs)-[:READ_FROM]->(cell)<-[:HAS_CELL]-(grid)
        <-[:HAS_TABLE]-(other)
  WHERE other <> paper AND challenger <> entrant AND measure.higher_is_better IS NOT NULL
    AND theirs.departures = ours.departures
    AND coalesce(theirs.training = ours.training, true)
  RETURN theirs {
    .value, .printed, .common_step, lead: sign * (theirs.common_value - ours.common_value),
    name: challenger.name, source: other.source, page: coalesce(cell.page, grid.page),
    table_id: grid.id, cell: cell.ref
  } AS candidate
  ORDER BY candidate.lead DESC, candidate.source, candidate.name, candidate.page, theirs.id
  LIMIT 1
}) AS strongest
RETURN on.name AS dataset, measure.name AS metric, ours.setting AS setting,
       entrant.name AS method, ours.value AS score, best.page AS page,
       CASE
         WHEN measure.higher_is_better IS NULL THEN 'direction unknown'
         WHEN strongest IS NULL THEN 'unrivalled'
         WHEN any(step IN [ours.common_step, strongest.common_step]
                  WHERE abs(strongest.lead) <= 0.500001 * step) THEN 'tied'
         WHEN strongest.lead > 0 THEN 'beaten'
         ELSE 'survives'
       END AS verdict,
       strongest.name AS rival, strongest.value AS rival_score, strongest.source AS rival_source,
       strongest.page AS rival_page, ours.printed AS printed, best.table_id AS table_id,
       best.cell AS cell, strongest.printed AS rival_printed, strongest.table_id AS rival_table_id,
       strongest.cell AS rival_cell
ORDER BY dataset, metric, coalesce(setting, ''), page
