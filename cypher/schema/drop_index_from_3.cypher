// Formats 1 to 3 had this index on the label Cell, which isn't crossfoot's alone.
DROP INDEX crossfoot_cell_value IF EXISTS
