// Marks a new graph with its format's $version.
MERGE (schema:Crossfoot {id: 'schema'})
ON CREATE SET schema:Schema, schema.version = $version
