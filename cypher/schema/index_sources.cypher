// Finds a document by its file's name.
CREATE INDEX crossfoot_source IF NOT EXISTS FOR (node:Crossfoot) ON (node.source)
