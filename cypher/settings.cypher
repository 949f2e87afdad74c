// The settings under which a dataset has scores in a metric, each with how many methods it has
// and its best score.
// $dataset: the dataset's name
// $metric: the metric's name
// Columns: setting, departures, sizes, methods, best
MATCH (dataset:Crossfoot:Dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric:Crossfoot),
      (score)-[:OF_METHOD]->(method)
WHERE $dataset IN [dataset.id, dataset.name] AND $metric IN [metric.id, metric.name]
WITH score, method, metric
ORDER BY CASE metric.higher_is_better WHEN false THEN -1 ELSE 1 END * score.common_value DESC,
         method.name
WITH score.departures AS departures, score.sizes AS sizes, min(score.setting) AS stated,
     count(DISTINCT method) AS methods,
     head(collect(CASE WHEN metric.higher_is_better IS NOT NULL
                  THEN method.name + ' ' + score.printed END)) AS best
RETURN CASE WHEN departures + sizes <> [] THEN stated END AS setting, departures, sizes, methods,
       best
ORDER BY methods DESC, setting
