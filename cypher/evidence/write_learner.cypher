// The $learner and the $corrections that the scores reflect, each as JSON. Null leaves none.
OPTIONAL MATCH (old:Crossfoot {id: 'learner'})
DETACH DELETE old
WITH 1 AS one
WHERE $learner IS NOT NULL
CREATE (:Crossfoot:Learner {id: 'learner', state: $learner, corrections: $corrections})
