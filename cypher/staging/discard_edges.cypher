// Up to $edges of the edges of the nodes that `discard_nodes` deletes next.
MATCH (node:CrossfootStaged)
WITH node LIMIT $most
MATCH (node)-[edge]-()
WITH edge LIMIT $edges
WITH collect(DISTINCT edge) AS edges, count(*) AS count
FOREACH (edge IN edges | DELETE edge)
RETURN count
