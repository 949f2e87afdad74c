// Frees the ids of up to $most of the nodes of the document $id, for its new version.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
WITH node LIMIT $most
SET node.id = $prefix + node.id
RETURN count(*) AS count
