// Up to $most of the findings, queries and scores of the document $id, and of its cells' roles.
MATCH (node:Crossfoot)
WHERE node.id STARTS WITH $id
  AND (node:Finding|Query|Score OR node.role IS NOT NULL OR node.derived IS NOT NULL)
WITH node LIMIT $most
WITH collect(node) AS nodes
FOREACH (cell IN [it IN nodes WHERE it:Cell] | REMOVE cell.role, cell.derived)
FOREACH (node IN [it IN nodes WHERE NOT it:Cell] | DETACH DELETE node)
RETURN size(nodes) AS count
