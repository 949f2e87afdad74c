// Up to $most of the nodes that an unfinished write left.
MATCH (node:CrossfootStaged)
WITH node LIMIT $most
DETACH DELETE node
RETURN count(*) AS count
