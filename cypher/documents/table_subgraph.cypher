// The table $id with its cells and findings, and every edge among those.
MATCH (table:Crossfoot {id: $id})
RETURN table, COLLECT {
  MATCH (node:Crossfoot)-[edge]->(other:Crossfoot)
  WHERE node.id STARTS WITH $id + '/' AND (node:Cell OR node:Finding)
    AND (other:Cell OR other:Finding) AND other.id STARTS WITH $id + '/'
  RETURN edge
} AS edges, COLLECT {
  MATCH path = (table)-[:HAS_CELL|HAS_FINDING]->(:Crossfoot) RETURN path
} AS parts
