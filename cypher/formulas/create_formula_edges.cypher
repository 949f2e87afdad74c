// An edge from each formula's result to each operand. Cells are named by their places in the
// order of their table's rows and columns.
UNWIND $rows AS row
MATCH (table:Crossfoot {id: row.table})
CALL (table) {
  MATCH (table)-[:HAS_CELL]->(cell:Crossfoot)
  WITH cell ORDER BY cell.row, cell.column
  RETURN collect(cell) AS cells
}
UNWIND row.formulas AS formula
UNWIND range(0, size(formula.operands) - 1) AS position
WITH cells[formula.result] AS result, cells[formula.operands[position]] AS operand,
     formula.edges[position] AS type, formula.properties AS shared, position
CREATE (result)-[edge:$(type)]->(operand)
SET edge = shared {.*, position: position}
