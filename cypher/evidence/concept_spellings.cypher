// How each paper prints the concept $id, with the first of its scores.
MATCH (:Crossfoot {id: $id})<-[mention]-(score:Crossfoot:Score)-[:READ_FROM]->(cell)
      <-[:HAS_CELL]-(grid)<-[:HAS_TABLE]-(document)
WITH *
ORDER BY grid.position, cell.row, cell.column
WITH document, mention.printed AS printed, mention.origin AS origin, count(*) AS scores,
     head(collect({page: coalesce(cell.page, grid.page), grid: grid.id, cell: cell.ref})) AS first
RETURN printed, origin, document.source AS source, first.page AS page, scores,
       first.grid AS table_id, first.cell AS cell, document.id AS document_id
ORDER BY source, printed, origin
