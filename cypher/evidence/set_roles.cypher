// What each header of a result table names, and which cells are on a derived line, as "Avg.".
UNWIND $rows AS row
MATCH (cell:Crossfoot {id: row.cell})
SET cell.role = row.role, cell.derived = row.derived
