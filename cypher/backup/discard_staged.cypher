// Up to $most of the nodes that an unfinished restore left.
MATCH (node:CrossfootStaged)
WITH node LIMIT $most
DETACH DELETE node
RETURN count(*) AS count
