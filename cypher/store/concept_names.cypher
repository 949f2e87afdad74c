// The concepts with the $label Method, Dataset or Metric, for looking up what a user typed.
MATCH (concept:Crossfoot:Concept)
WHERE $label IN labels(concept)
RETURN DISTINCT concept.key AS key, concept.name AS name
ORDER BY name, key
