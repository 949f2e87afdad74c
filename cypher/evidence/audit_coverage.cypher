// How many baseline scores the paper $source has, and how many of them another paper also gives.
MATCH (paper:Crossfoot)
WHERE paper.source = $source OR paper.path = $source OR paper.id = $source
WITH paper
WHERE paper:Document
MATCH (paper)-[:HAS_TABLE]->()-[:HAS_CELL]->()<-[:READ_FROM]-(ours)
      -[mention:OF_METHOD]->(baseline:Crossfoot)
WHERE NOT mention.own
RETURN count(ours) AS baselines, count(CASE WHEN EXISTS {
  MATCH (on)<-[:ON_DATASET]-(ours)-[:IN_METRIC]->(measure),
        (baseline)<-[:OF_METHOD]-(theirs)-[:READ_FROM]->()<-[:HAS_CELL]-()<-[:HAS_TABLE]-(other)
  WHERE other <> paper AND (on)<-[:ON_DATASET]-(theirs)-[:IN_METRIC]->(measure)
    AND theirs.departures = ours.departures
} THEN 1 END) AS reported_elsewhere
