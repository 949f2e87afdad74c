// For each paper, the hashes of all that a correction could match in it.
UNWIND $rows AS row
MATCH (document:Crossfoot {id: row.id})
MERGE (terms:Crossfoot {id: row.id + '/terms'})
SET terms:Terms, terms.hashes = row.hashes
MERGE (document)-[:HAS_TERMS]->(terms)
