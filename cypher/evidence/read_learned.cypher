// Whether papers or seeds changed since the last learning phase, and the corrections it applied.
OPTIONAL MATCH (schema:Crossfoot {id: 'schema'})
OPTIONAL MATCH (learned:Crossfoot {id: 'learner'})
RETURN schema.unlearned IS NOT NULL AS unlearned, learned.corrections AS corrections
