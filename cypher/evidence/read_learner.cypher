// The learner, as JSON, if there is one.
MATCH (learned:Crossfoot {id: 'learner'})
RETURN learned.state AS learner
