// The settings under which there are scores for $dataset and $metric, with their methods' count.
MATCH (dataset:Crossfoot:Dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (score)-[:OF_METHOD]->(method)
WHERE $dataset IN [dataset.key, dataset.name] AND $metric IN [metric.key, metric.name]
RETURN score.departures AS departures, score.sizes AS sizes, min(score.setting) AS setting,
       count(DISTINCT method) AS methods
ORDER BY methods DESC, setting
