// The corrections with these $numbers.
UNWIND $numbers AS number
MATCH (correction:Crossfoot {id: 'correction:' + number})
DETACH DELETE correction
