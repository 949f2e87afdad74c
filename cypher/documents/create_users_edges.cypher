// The user's edges, between the nodes with these element ids.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row.elements[0]
MATCH (end) WHERE elementId(end) = row.elements[1]
CREATE (start)-[edge:$(row.type)]->(end)
SET edge = row.properties
