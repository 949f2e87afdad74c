// Notes that the learning phase is outstanding, or with an $unlearned of null that it isn't.
MATCH (schema:Crossfoot {id: 'schema'})
SET schema.unlearned = $unlearned
