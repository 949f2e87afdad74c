// Notes that by their content, two documents are drafts of one report.
UNWIND $rows AS row
MATCH (old:Crossfoot {id: row.old + '/sketch'}), (new:Crossfoot {id: row.new + '/sketch'})
CREATE (new)-[:RESEMBLES {share: row.share}]->(old)
