// Adds the scores of the document $id to their concepts' tallies, or with a $sign of -1 takes them
// off. A concept has its commonest spelling, and a metric the direction that most of its scores
// have, so the order in which papers came doesn't matter. No other paper's score is read.
MATCH (:Crossfoot {id: $id})-[:HAS_TABLE]->()-[:HAS_CELL]->()<-[:READ_FROM]-(score:Crossfoot)
      -[mention:OF_METHOD|ON_DATASET|IN_METRIC]->(concept:Crossfoot)
WITH concept, mention.name AS name, count(*) AS uses,
     sum(CASE score.higher_is_better WHEN true THEN 1 WHEN false THEN -1 ELSE 0 END) AS votes
WITH concept, collect(name) AS names, collect($sign * uses) AS uses, sum($sign * votes) AS votes
WITH concept, names + coalesce(concept.names, []) AS names,
     uses + coalesce(concept.name_uses, []) AS uses, votes + coalesce(concept.votes, 0) AS votes
CALL (names, uses) {
  UNWIND range(0, size(names) - 1) AS at
  WITH names[at] AS name, sum(uses[at]) AS total
  ORDER BY total DESC, name
  WHERE total > 0
  RETURN collect(name) AS spellings, collect(total) AS totals
}
SET concept.names = spellings, concept.name_uses = totals, concept.votes = votes,
    concept.name = head(spellings),
    concept.higher_is_better = CASE WHEN concept:Metric AND votes <> 0 THEN votes > 0 END
RETURN concept.id AS id
