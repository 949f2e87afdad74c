// The concepts with this $label whose name or id is $name, or whose key is one of the $keys.
MATCH (concept:Crossfoot)
WHERE (concept.name = $name OR concept.id = $name OR concept.key IN $keys)
  AND $label IN labels(concept)
RETURN concept.id AS id, concept.key AS key, concept.name AS name, concept.local AS local,
       concept.higher_is_better AS higher_is_better
ORDER BY local, name, id
