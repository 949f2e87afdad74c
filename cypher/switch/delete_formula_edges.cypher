// Up to $most of the formula edges that start at the cells $ids.
UNWIND $ids AS id
MATCH (:Crossfoot {id: id})-[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
      |MULTIPLIES|WEIGHS|WEIGHTED_BY]->(:Crossfoot)
WHERE edge.formula IS NOT NULL
WITH edge LIMIT $most
WITH collect(edge) AS edges
FOREACH (edge IN edges | DELETE edge)
RETURN size(edges) AS count
