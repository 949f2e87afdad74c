// The version of the stored format. No row means that nothing was ever stored.
MATCH (schema:Crossfoot {id: 'schema'})
RETURN schema.version AS version
