// The hierarchy among a table's headers.
UNWIND $rows AS row
MATCH (parent:Crossfoot {id: row.parent}), (child:Crossfoot {id: row.child})
CREATE (parent)-[:PARENT_OF]->(child)
