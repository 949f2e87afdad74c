// Notes how far a restore has come. A null among the $properties removes that one.
MATCH (schema:Crossfoot {id: 'schema'})
SET schema += $properties
