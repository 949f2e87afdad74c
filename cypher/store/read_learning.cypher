// The user's seeds and the learner. One row, with nulls for what isn't there.
OPTIONAL MATCH (seeds:Crossfoot {id: 'seeds'})
OPTIONAL MATCH (learned:Crossfoot {id: 'learner'})
RETURN properties(seeds) AS seeds, learned.state AS learner, learned.learned_from AS learned_from
