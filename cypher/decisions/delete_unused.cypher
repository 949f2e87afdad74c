// Deletes the decision $number if it applies nowhere.
MATCH (decision:Crossfoot {id: 'decision:' + $number})
WHERE NOT EXISTS { (decision)-[:ABOUT]->(:Crossfoot) }
DETACH DELETE decision
