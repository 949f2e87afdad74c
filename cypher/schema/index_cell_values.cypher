// Looking a figure up across documents is the commonest query that users write. An index on Cell
// would cover the user's own cells too, and refuse their long values.
CREATE INDEX crossfoot_value IF NOT EXISTS FOR (node:Crossfoot) ON (node.value)
