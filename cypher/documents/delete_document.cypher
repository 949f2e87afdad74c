// The document $id and all that it owns, whose ids start with its own.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
DETACH DELETE node
