// The formula edges and the findings of the document $id.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
FOREACH (edge IN [
  (node)-[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES]->(:Crossfoot)
  WHERE edge.formula IS NOT NULL | edge
] | DELETE edge)
WITH node
WHERE node:Finding
DETACH DELETE node
