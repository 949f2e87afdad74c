// What became of files. One that a later batch waits to read stays that batch's.
UNWIND $rows AS row
MERGE (it:Crossfoot {id: row.id})
SET it:Outcome, it += row, it.batch = coalesce(it.batch, $batch)
WITH it
WHERE it.batch = $batch AND it.status IN ['refused', 'locked']
REMOVE it.batch
