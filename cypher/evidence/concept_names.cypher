// The concepts with the $label Method, Dataset or Metric, for looking up what a user typed.
MATCH (concept:Crossfoot:Concept)
WHERE $label IN labels(concept)
RETURN concept.id AS id, concept.key AS key, concept.name AS name, concept.local AS local,
       concept.higher_is_better AS higher_is_better
ORDER BY local, name, id
