// Notes what is under way. A null among the $properties removes that one.
MATCH (schema:Crossfoot {id: 'schema'})
SET schema += $properties
