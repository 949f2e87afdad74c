// The element ids of those of the staged $ids that exist.
UNWIND $ids AS id
MATCH (node:CrossfootStaged {id: id})
RETURN id, elementId(node) AS element
