// Edges, whose ends are named by their places among the $ids. If an end is missing, none is made.
CALL () {
  UNWIND $ids AS id
  MATCH (node:CrossfootStaged {id: id})
  RETURN collect(node) AS nodes
}
UNWIND CASE WHEN size(nodes) = size($ids) THEN $rows END AS row
WITH nodes[row[0]] AS start, nodes[row[2]] AS end, row
CREATE (start)-[edge:$(row[1])]->(end)
SET edge = row[3]
RETURN count(*) AS count
