// The table $id with its cells, findings and queries, and every edge among those.
MATCH (table:Crossfoot {id: $id})
RETURN table, COLLECT {
  MATCH (node:Crossfoot)-[edge]->(other:Crossfoot)
  WHERE node.id STARTS WITH $id + '/' AND node:Cell|Finding|Query
    AND other:Cell|Finding|Query AND other.id STARTS WITH $id + '/'
  RETURN edge
} AS edges, COLLECT {
  MATCH path = (table)-[:HAS_CELL|HAS_FINDING|HAS_QUERY]->(:Crossfoot) RETURN path
} AS parts
