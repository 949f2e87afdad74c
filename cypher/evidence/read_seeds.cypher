// The user's seeds, if there are any.
MATCH (seeds:Crossfoot {id: 'seeds'})
RETURN properties(seeds) AS seeds
