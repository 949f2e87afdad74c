// Deletes each concept that no score uses. The others take their commonest spelling, and a metric
// the direction that most of its scores have, so the order in which papers came doesn't matter.
UNWIND $rows AS row
MATCH (concept:Crossfoot {id: row.id})
OPTIONAL MATCH (concept)<-[mention:OF_METHOD|ON_DATASET|IN_METRIC]-(score:Crossfoot)
WITH concept, mention.name AS name, count(mention) AS uses,
     sum(CASE score.higher_is_better WHEN true THEN 1 WHEN false THEN -1 ELSE 0 END) AS votes
ORDER BY uses DESC, name
WITH concept, head(collect(name)) AS name, sum(votes) AS votes
SET concept.name = name,
    concept.higher_is_better = CASE WHEN concept:Metric AND votes <> 0 THEN votes > 0 END
WITH concept, name
WHERE name IS NULL
DETACH DELETE concept
