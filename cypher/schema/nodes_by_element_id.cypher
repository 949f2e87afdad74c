// The ends of relationships that a user's query returned without them.
MATCH (node)
WHERE elementId(node) IN $ids
RETURN node
