// The concepts with this $label that some paper prints as $printed.
MATCH (concept:Crossfoot:Concept)<-[mention]-(:Crossfoot:Score)
WHERE $label IN labels(concept) AND toLower(mention.printed) = toLower($printed)
RETURN concept.id AS id, concept.key AS key, concept.name AS name, concept.local AS local,
       concept.higher_is_better AS higher_is_better, count(*) AS uses
ORDER BY local, uses DESC, id
