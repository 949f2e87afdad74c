// The user's $seeds, a list of names for each role, in place of earlier ones. Null leaves none.
OPTIONAL MATCH (old:Crossfoot {id: 'seeds'})
DETACH DELETE old
WITH 1 AS one
WHERE $seeds IS NOT NULL
CREATE (seeds:Crossfoot:Seeds {id: 'seeds'})
SET seeds += $seeds
