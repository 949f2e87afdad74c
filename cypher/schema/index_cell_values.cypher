// Looking a figure up across documents is the commonest query that users write.
CREATE INDEX crossfoot_cell_value IF NOT EXISTS FOR (cell:Cell) ON (cell.value)
