// The doubts about how tables were read.
MATCH (document:Crossfoot:Document)-[:HAS_TABLE]->(table:Crossfoot)
UNWIND table.warnings AS warning
RETURN document.source AS source, table.position AS position, table.page AS page, warning,
       document.id AS document_id,
       nullIf(nullIf(document.page_labels[table.page - 1], ''), toString(table.page)) AS page_label
ORDER BY source, position
