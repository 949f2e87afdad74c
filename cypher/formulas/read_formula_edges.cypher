// The formula edges of the table $id, a row for each.
MATCH (:Crossfoot {id: $id})-[:HAS_CELL]->(result:Crossfoot)
      -[edge:ADDS|SUBTRACTS|NUMERATOR|DENOMINATOR|NEW_VALUE|OLD_VALUE|AVERAGES
        |MULTIPLIES|WEIGHS|WEIGHTED_BY]->(operand:Crossfoot)
WHERE edge.formula IS NOT NULL
RETURN edge {.*, edge: type(edge), result: result.ref, operand: operand.ref} AS edge
