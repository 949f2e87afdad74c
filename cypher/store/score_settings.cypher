// The settings under which there are scores for $dataset and $metric, each with how many methods
// it has and its best score.
MATCH (dataset:Crossfoot:Dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (score)-[:OF_METHOD]->(method)
WHERE $dataset IN [dataset.id, dataset.name] AND $metric IN [metric.id, metric.name]
WITH score, method, metric
ORDER BY CASE metric.higher_is_better WHEN false THEN -1 ELSE 1 END * score.common_value DESC,
         method.name
RETURN score.departures AS departures, score.sizes AS sizes, min(score.setting) AS setting,
       count(DISTINCT method) AS methods,
       head(collect(CASE WHEN metric.higher_is_better IS NOT NULL
                    THEN method.name + ' ' + score.printed END)) AS best
ORDER BY methods DESC, setting
