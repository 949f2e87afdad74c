// Nodes, as yet without their labels, so that no query finds them.
UNWIND $rows AS row
CREATE (node:CrossfootStaged)
SET node = row[1], node.staged_labels = row[0]
RETURN count(node.id) AS count
