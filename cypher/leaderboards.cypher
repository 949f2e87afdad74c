// The pairs of dataset and metric that have scores, the most widely reported first.
// Columns: dataset, metric, methods, papers, higher_is_better
MATCH (dataset:Crossfoot:Dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (method)<-[:OF_METHOD]-(score)-[:READ_FROM]->()<-[:HAS_CELL]-()<-[:HAS_TABLE]-(document)
RETURN dataset.name AS dataset, metric.name AS metric, count(DISTINCT method) AS methods,
       count(DISTINCT document) AS papers, metric.higher_is_better AS higher_is_better
ORDER BY papers DESC, methods DESC, dataset, metric
