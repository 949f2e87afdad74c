// The concepts that the scores of the document $id use.
MATCH (:Crossfoot {id: $id})-[:HAS_TABLE]->()-[:HAS_CELL]->()<-[:READ_FROM]-(score:Crossfoot)
MATCH (score)-[:OF_METHOD|ON_DATASET|IN_METRIC]->(concept:Crossfoot)
RETURN DISTINCT concept.id AS id
