// The tallies of `tally_concepts` for every concept, counted anew from all of its scores.
MATCH (concept:Concept:Crossfoot)
CALL (concept) {
  MATCH (concept)<-[mention:OF_METHOD|ON_DATASET|IN_METRIC]-(score:Crossfoot)
  WITH mention.name AS name, count(*) AS uses,
       sum(CASE score.higher_is_better WHEN true THEN 1 WHEN false THEN -1 ELSE 0 END) AS votes
  ORDER BY uses DESC, name
  RETURN collect(name) AS spellings, collect(uses) AS totals, sum(votes) AS votes
}
SET concept.names = spellings, concept.name_uses = totals, concept.votes = votes,
    concept.name = head(spellings),
    concept.higher_is_better = CASE WHEN concept:Metric AND votes <> 0 THEN votes > 0 END
WITH concept
WHERE concept.name IS NULL
DETACH DELETE concept
