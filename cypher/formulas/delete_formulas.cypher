// The formula edges, the findings and the queries of the document $id.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
FOREACH (edge IN [
  (node)-[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
    |MULTIPLIES|WEIGHS|WEIGHTED_BY]->(:Crossfoot)
  WHERE edge.formula IS NOT NULL | edge
] | DELETE edge)
WITH node
WHERE node:Finding|Query
DETACH DELETE node
