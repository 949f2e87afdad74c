// The version of the stored format, and what is under way. No row means that nothing was stored.
MATCH (schema:Crossfoot {id: 'schema'})
RETURN properties(schema) AS state
