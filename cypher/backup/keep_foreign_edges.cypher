// An edge between a node of the user's and one of ours passes to the restored node with that id.
MATCH (old:Crossfoot)-[edge]-(theirs)
WHERE NOT theirs:Crossfoot
MATCH (new:CrossfootStaged {id: old.id})
WITH edge, CASE startNode(edge) WHEN old THEN [new, theirs] ELSE [theirs, new] END AS ends
WITH edge, ends[0] AS start, ends[1] AS end
CREATE (start)-[copy:$(type(edge))]->(end)
SET copy = properties(edge)
