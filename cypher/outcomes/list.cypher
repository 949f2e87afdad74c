// The files that were never read, and the others of a batch that was stopped.
MATCH (it:Crossfoot:Outcome)
RETURN it.source AS source, it.status AS status, it.note AS note, it.path AS path, it.id AS id,
       it.sha256 AS sha256, it.rounding AS rounding, it.batch AS batch
ORDER BY source, path
