// A file with one of these $hashes has been read, so its copies are no longer unread.
UNWIND $hashes AS hash
MATCH (it:Crossfoot {sha256: hash})
WHERE it:Outcome AND it.batch IS NULL AND it.status IN ['refused', 'locked', 'stopped']
DETACH DELETE it
