// The roles and the scores of the document $id.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
REMOVE node.role, node.derived
WITH node
WHERE node:Score
DETACH DELETE node
