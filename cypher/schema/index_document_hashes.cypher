// Finds a second copy of the same bytes.
CREATE INDEX crossfoot_sha256 IF NOT EXISTS FOR (node:Crossfoot) ON (node.sha256)
