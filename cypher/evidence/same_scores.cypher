// Pairs of concepts with the $label for which two papers print the same scores, all else being
// equal, and which no table sets side by side. Papers copy their baselines' scores, so such a pair
// is often one thing under two names. Two digits agree by chance too easily to count.
MATCH (method:Crossfoot:Method)<-[:OF_METHOD]-(score)-[:ON_DATASET]->(dataset),
      (metric)<-[:IN_METRIC]-(score)-[:READ_FROM]->()<-[:HAS_CELL]-()<-[:HAS_TABLE]-(document)
WHERE abs(score.common_value) >= 100 * score.common_step
WITH [it IN [method, dataset, metric] WHERE NOT $label IN labels(it)] AS rest,
     round(score.common_value, 9) AS value, score.departures AS departures,
     collect(DISTINCT [
       head([it IN [method, dataset, metric] WHERE $label IN labels(it)]), document.id
     ]) AS reports
WHERE size(reports) > 1
UNWIND reports AS one
UNWIND reports AS other
WITH DISTINCT rest, one[0] AS a, other[0] AS b, one[1] <> other[1] AS in_two_papers
WHERE in_two_papers AND a.id < b.id
WITH a, b, count(*) AS same
WHERE same >= $fewest AND NOT EXISTS {
  (a)<--(:Score)-[:READ_FROM]->()<-[:HAS_CELL]-()-[:HAS_CELL]->()<-[:READ_FROM]-(:Score)-->(b)
}
RETURN a.id AS a, b.id AS b, same
ORDER BY same DESC, a, b
