// Ends a batch. What became of the files that it read is kept only if it left others unread.
MATCH (it:Outcome {batch: $batch})
WHERE it:Crossfoot
REMOVE it.batch
WITH collect(it) AS outcomes
WHERE none(it IN outcomes WHERE it.status IN ['refused', 'locked', 'stopped'])
UNWIND outcomes AS it
DETACH DELETE it
