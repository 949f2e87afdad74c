// Finds what an earlier version of a file left.
CREATE INDEX crossfoot_path IF NOT EXISTS FOR (node:Crossfoot) ON (node.path)
