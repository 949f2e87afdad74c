// Gives up to $most of the nodes under the document $id the labels of their kinds. A plain cell has
// none noted, since taking a property away would cost more memory than the label does.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id + '/' AND size(labels(node)) = 1
WITH node LIMIT $most
WITH node, coalesce(node.staged_labels, ['Cell']) AS labels
SET node:$(labels)
REMOVE node.staged_labels
RETURN count(*) AS count
