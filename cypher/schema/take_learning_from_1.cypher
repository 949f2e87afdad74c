// Format 1 told by a digest whether its learner was up to date. If that is $digest, it was, with
// these $corrections applied.
MATCH (schema:Crossfoot {id: 'schema'})
OPTIONAL MATCH (learner:Crossfoot {id: 'learner'})
SET schema.unlearned = CASE WHEN coalesce(learner.learned_from, '') <> $digest THEN true END,
    learner.corrections = $corrections
REMOVE learner.learned_from
