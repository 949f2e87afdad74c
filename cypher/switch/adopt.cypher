// Indexes up to $most of a staged document's nodes, which still lack the labels of their kinds.
MATCH (node:CrossfootStaged)
WITH node LIMIT $most
SET node:Crossfoot
REMOVE node:CrossfootStaged
RETURN count(*) AS count
