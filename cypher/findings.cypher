// The figures that don't add up, one row for each cause, in reading order.
// Columns: source, page, sheet, table, caption, cell, sheet_ref, row, column, formula, printed,
// computed, difference, suspects, expected, slip, confidence, table_id
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(grid)-[:HAS_FINDING]->(finding:Crossfoot)
RETURN document.source AS source, finding.page AS page, finding.sheet AS sheet,
       finding.table AS table, finding.caption AS caption, finding.cell AS cell,
       finding.sheet_ref AS sheet_ref, finding.row AS row, finding.column AS column,
       finding.formula AS formula, finding.printed AS printed, finding.computed AS computed,
       finding.difference AS difference, finding.suspects AS suspects,
       finding.expected AS expected, finding.slip AS slip, finding.confidence AS confidence,
       grid.id AS table_id
ORDER BY source, document.id, grid.position, finding.position
