// The element ids of those of crossfoot's $ids that exist.
UNWIND $ids AS id
MATCH (node:Crossfoot {id: id})
RETURN id, elementId(node) AS element
