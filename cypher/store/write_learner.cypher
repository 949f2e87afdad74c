// The $learner, as JSON, with the digest of what it was $learned_from. Null leaves none.
OPTIONAL MATCH (old:Crossfoot {id: 'learner'})
DETACH DELETE old
WITH 1 AS one
WHERE $learner IS NOT NULL
CREATE (:Crossfoot:Learner {id: 'learner', state: $learner, learned_from: $learned_from})
