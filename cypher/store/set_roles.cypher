// What each header of a result table names: a method, a dataset, a metric or something other.
UNWIND $rows AS row
MATCH (cell:Crossfoot {id: row.cell})
SET cell.role = row.role
