// The concepts with the $label Method, Dataset or Metric, the most widely used first.
MATCH (concept:Crossfoot:Concept)
WHERE $label IN labels(concept)
MATCH (concept)<-[mention]-(:Crossfoot:Score)-[:READ_FROM]->()<-[:HAS_CELL]-()
      <-[:HAS_TABLE]-(document)
WITH concept, count(DISTINCT document) AS papers, count(*) AS scores,
     collect(DISTINCT mention.printed) AS printed, min(document.source) AS source
RETURN concept.name AS name, papers, scores,
       COLLECT { UNWIND printed AS it RETURN it ORDER BY it } AS spellings,
       CASE WHEN concept.local THEN source END AS local_to,
       concept.higher_is_better AS higher_is_better, concept.id AS id
ORDER BY papers DESC, scores DESC, name, id
