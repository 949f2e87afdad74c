// The table $id with its findings, its queries, and up to $most of its cells and formula edges. A
// projection without an alias would take its node's name, and be ordered by a position that it lacks.
MATCH (table:Crossfoot {id: $id})
RETURN properties(table) AS table,
  COLLECT {
    MATCH (table)-[:HAS_CELL]->(cell:Crossfoot) RETURN properties(cell) LIMIT $most
  } AS cells,
  COLLECT {
    MATCH (table)-[:HAS_CELL]->(result:Crossfoot)
          -[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
            |MULTIPLIES|WEIGHS|WEIGHTED_BY]->(operand:Crossfoot)
    WHERE edge.formula IS NOT NULL
    RETURN edge {.*, edge: type(edge), result: result.ref, operand: operand.ref} AS stored
    LIMIT $most
  } AS edges,
  COLLECT {
    MATCH (table)-[:HAS_FINDING]->(finding:Crossfoot)
    RETURN finding {.formulas, .expected, .slip, .decision, .note, .decided_by, .decided_at,
                    suspects: COLLECT {
      MATCH (finding)-[suspicion:SUSPECTS]->(cell:Crossfoot)
      RETURN cell.ref ORDER BY suspicion.rank
    }} AS stored ORDER BY finding.position
  } AS findings,
  COLLECT {
    MATCH (table)-[:HAS_QUERY]->(query:Crossfoot)
    RETURN query {.cell, .reason, formula: query.attempt, .probability, .decision, .note,
                  .decided_by, .decided_at} AS stored
    ORDER BY query.position
  } AS queries
