// Counts and marks on the document $id, so that listing documents reads no cell.
MATCH (document:Crossfoot {id: $id})
SET document += $properties
