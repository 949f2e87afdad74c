// Gives findings the properties that a later format added.
UNWIND $rows AS row
MATCH (finding:Crossfoot {id: row.properties.id})
SET finding += row.properties
