// The settings under which a dataset has scores in a metric, each with how many methods it has
// and its best score.
// $dataset: the dataset's name
// $metric: the metric's name
// Columns: setting, departures, sizes, methods, best
MATCH (dataset:Crossfoot)
WHERE dataset.id = $dataset OR dataset.name = $dataset
WITH dataset
WHERE dataset:Dataset
MATCH (dataset)<-[:ON_DATASET]-(score)-[:IN_METRIC]->(metric), (score)-[:OF_METHOD]->(method)
WHERE $metric IN [metric.id, metric.name]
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
