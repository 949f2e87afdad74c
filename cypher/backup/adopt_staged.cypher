// Makes up to $most of a backup's nodes part of the graph.
MATCH (node:CrossfootStaged)
WITH node, node.staged_labels AS labels LIMIT $most
SET node:Crossfoot:$(labels)
REMOVE node:CrossfootStaged, node.staged_labels
RETURN count(*) AS count
