// The methods, datasets and metrics that meet in a score of one of the concepts $ids.
UNWIND $ids AS id
MATCH (:Crossfoot {id: id})<-[:OF_METHOD|ON_DATASET|IN_METRIC]-(score:Crossfoot)
WITH DISTINCT score
MATCH (score)-[:READ_FROM]->()<-[:HAS_CELL]-()<-[:HAS_TABLE]-(document)
OPTIONAL MATCH (score)-[:OF_METHOD]->(method)
OPTIONAL MATCH (score)-[:ON_DATASET]->(dataset)
OPTIONAL MATCH (score)-[:IN_METRIC]->(metric)
RETURN method {.id, .name} AS method, dataset {.id, .name} AS dataset,
       metric {.id, .name} AS metric, collect(DISTINCT document.id) AS papers
