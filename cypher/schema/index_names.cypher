// Finds a concept or a table by the name that a user typed.
CREATE INDEX crossfoot_name IF NOT EXISTS FOR (node:Crossfoot) ON (node.name)
