// Up to $edges of the edges of the nodes that `delete_nodes` deletes next.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id AND node.id <> 'schema'
WITH node LIMIT $most
MATCH (node)-[edge]-()
WITH edge LIMIT $edges
WITH collect(DISTINCT edge) AS edges, count(*) AS count
FOREACH (edge IN edges | DELETE edge)
RETURN count
