// Finds a concept by any of its spellings.
CREATE INDEX crossfoot_key IF NOT EXISTS FOR (node:Crossfoot) ON (node.key)
