// Marks a new or migrated graph with its format's $version.
MERGE (schema:Crossfoot {id: 'schema'})
SET schema:Schema, schema.version = $version
