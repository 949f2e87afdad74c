// Every node of ours but the schema's. Those with long values come last: once a query has read
// one, Neo4j 5.26 copies a buffer of that length for each list that follows, such as a cell's box.
MATCH (node:Crossfoot)
WHERE node.id <> 'schema' AND NOT node:Text|Learner|Terms|Sketch
RETURN labels(node) AS labels, properties(node) AS properties
UNION ALL
MATCH (node:Crossfoot&(Text|Learner|Terms|Sketch))
WHERE node.id IS NOT NULL
RETURN labels(node) AS labels, properties(node) AS properties
