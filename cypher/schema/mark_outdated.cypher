// Marks all that is derived as an earlier release's work.
MATCH (schema:Crossfoot {id: 'schema'})
SET schema.outdated = true
WITH schema
MATCH (document:Crossfoot:Document)
SET document.outdated = true
