// Every node of ours has the label Crossfoot and a unique id.
CREATE CONSTRAINT crossfoot_id IF NOT EXISTS FOR (node:Crossfoot) REQUIRE node.id IS UNIQUE
