// Notes a batch's files before any is read. One that was refused keeps its cause until it is read.
UNWIND $rows AS row
MERGE (it:Crossfoot {id: row.id})
SET it:Outcome, it += row, it.batch = $batch, it.rounding = coalesce($rounding, it.rounding)
WITH it
WHERE NOT coalesce(it.status, '') IN ['refused', 'locked']
SET it.status = 'stopped', it.note = null
