// Every node of ours but the schema's.
MATCH (node:Crossfoot)
WHERE node.id <> 'schema'
RETURN labels(node) AS labels, properties(node) AS properties
