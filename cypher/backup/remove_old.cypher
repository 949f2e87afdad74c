// Up to $most of the nodes that a restore replaces.
MATCH (node:Crossfoot)
WHERE node.id <> 'schema'
WITH node LIMIT $most
DETACH DELETE node
RETURN count(*) AS count
