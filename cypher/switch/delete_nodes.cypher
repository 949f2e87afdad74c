// Up to $most of the nodes whose ids start with $id.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id AND node.id <> 'schema'
WITH node LIMIT $most
DETACH DELETE node
RETURN count(*) AS count
