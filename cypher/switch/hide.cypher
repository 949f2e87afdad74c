// Takes the labels of their kinds from up to $most of the nodes of the documents $ids.
UNWIND $ids AS id
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH id AND size(labels(node)) > 1
WITH node LIMIT $most
WITH node, [it IN labels(node) WHERE it <> 'Crossfoot'] AS labels
REMOVE node:$(labels)
RETURN count(*) AS count
