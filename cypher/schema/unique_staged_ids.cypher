// Edges find their ends by id, as long as those wait beside the graph.
CREATE CONSTRAINT crossfoot_staged_id IF NOT EXISTS
FOR (node:CrossfootStaged) REQUIRE node.id IS UNIQUE
