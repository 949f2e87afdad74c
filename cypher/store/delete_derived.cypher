// What the models derived from the document $id: formulas, roles, findings and scores.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
FOREACH (edge IN [
  (node)-[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES]->(:Crossfoot)
  WHERE edge.formula IS NOT NULL | edge
] | DELETE edge)
REMOVE node.role
WITH node
WHERE node:Finding OR node:Score
DETACH DELETE node
