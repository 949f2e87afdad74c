// Makes writers take turns until their transactions end, so that shared concepts can neither
// deadlock nor be deleted under another writer. It leaves no change behind.
MATCH (schema:Crossfoot {id: 'schema'})
SET schema.locked = true
REMOVE schema.locked
RETURN properties(schema) AS state
