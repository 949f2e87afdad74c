// How many and which methods and metrics have scores on a dataset, and in which papers.
// $dataset: the dataset's name
// Columns: method_count, metric_count, paper_count, methods, metrics, papers
MATCH (dataset:Crossfoot)
WHERE dataset.id = $dataset OR dataset.name = $dataset
WITH dataset
WHERE dataset:Dataset
MATCH (dataset)<-[:ON_DATASET]-(score)-[:READ_FROM]->()<-[:HAS_CELL]-()
      <-[:HAS_TABLE]-(document)
OPTIONAL MATCH (score)-[:OF_METHOD]->(method)
OPTIONAL MATCH (score)-[:IN_METRIC]->(metric)
WITH collect(DISTINCT method) AS of, collect(DISTINCT metric) AS measured,
     collect(DISTINCT document) AS sources
RETURN size(of) AS method_count, size(measured) AS metric_count, size(sources) AS paper_count,
       COLLECT { UNWIND of AS it RETURN it.name AS name ORDER BY name } AS methods,
       COLLECT { UNWIND measured AS it RETURN it.name AS name ORDER BY name } AS metrics,
       COLLECT { UNWIND sources AS it RETURN it.source AS name ORDER BY name } AS papers
